"""Storing a run's leaderboard: its models' scores and paired gaps, on the matches that they all cover."""

import logging
from collections.abc import Sequence

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.modeling import leaderboard
from courtcast.warehouse import runs

log = logging.getLogger("courtcast")


def newest_forecasts(connection: DuckDBPyConnection, split: str, match_ids: pd.Series) -> pd.DataFrame:
    """Every model's, for the completed matches among these, as `store_scores` takes them."""
    query = """
        select
            model, match_id, p_player1, tour, level, surface, season, player1_won, is_outside,
            (run_id, model, cast(season as varchar)) in (
                select (run_id, model, slice) from store.scores
                where is_in_sample and slice_by = 'season' and tour in (forecasts.tour, 'both')
            ) as is_in_sample
        from analytics.latest_predictions as forecasts
        where split = ? and status = 'completed' and match_id in (select unnest(?))
    """
    return connection.execute(query, [split, ["", *match_ids.unique()]]).df()


def store_scores(
    connection: DuckDBPyConnection,
    run: runs.Run,
    tour: str,
    predictions: pd.DataFrame,
    against: Sequence[str] = (),
    guests: pd.DataFrame | None = None,
) -> None:
    """`guests` are further models' forecasts. A guest joins the table if it covers every match in it."""
    every_forecast = predictions.pivot(index="match_id", columns="model", values="p_player1")
    forecasts = leaderboard.comparable(every_forecast)
    for name in every_forecast.columns.difference(forecasts.columns):
        log.info("`%s` covers too few %s matches to be compared with the other models.", name, tour)
    matches = predictions.drop_duplicates("match_id").set_index("match_id")
    if guests is not None:
        joining = guests.pivot(index="match_id", columns="model", values="p_player1").reindex(forecasts.index)
        forecasts = forecasts.join(joining.dropna(axis="columns"))
        predictions = pd.concat([predictions, guests[guests["match_id"].isin(forecasts.index)]])
    outside = forecasts.columns.intersection(list(set(predictions["model"][predictions["is_outside"]])))

    scores = leaderboard.score(matches, forecasts)
    references = connection.sql("from serving.market_forecasts").df().set_index("match_id").reindex(forecasts.index)
    references = references.assign(**{name: forecasts[name] for name in against if name in forecasts})
    gaps = [leaderboard.gaps(matches, forecasts, references)]
    if len(outside):
        others = forecasts.drop(columns=references.columns, errors="ignore")
        gaps.append(leaderboard.gaps(matches, forecasts[outside], others))
    early = predictions[predictions["is_in_sample"]]
    scores["is_in_sample"] = scores["model"].isin(early["model"]) & (
        (scores["slice_by"] != "season") | scores["slice"].isin(early["season"].astype(str))
    )
    scores = scores.assign(tour=tour, is_outside=scores["model"].isin(outside))
    runs.write_scores(connection, run, scores, pd.concat(gaps).assign(tour=tour))
