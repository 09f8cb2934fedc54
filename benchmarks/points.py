"""The point model's constants, accuracy and speed: `python benchmarks/points.py WAREHOUSE`.

The constants are fitted on 2010-14 and printed. Everything after that uses the shipped ones, on 2015-24.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import logit
from sklearn.base import clone

from courtcast.cli.printing import aligned
from courtcast.modeling.estimators.catalogue import MODELS, Model
from courtcast.modeling.metrics import log_losses
from courtcast.modeling.points.exact import Matchup, match_probability
from courtcast.modeling.points.match_day import DAY_WEIGHTS, form_sd
from courtcast.modeling.points.rules import FinalSet, Rules
from courtcast.modeling.points.scorelines import match_days, scorelines
from courtcast.modeling.points.serve_level import WEIGHTS, level_terms, serve_level
from courtcast.serving.fitting import fit, forecast_rows
from courtcast.serving.tables import from_frame
from courtcast.warehouse import snapshots
from courtcast.warehouse.database import reading
from courtcast.warehouse.snapshots import Dataset, Snapshot

FIRST_FITTED, FIRST_REPORTED, LAST_REPORTED = 2010, 2015, 2024
# The files call many Davis Cup matches of three sets best of five, so the format is read from the winner's sets.
OUTCOMES = r"""
    select
        match_id, venue_key, matches.level, player1_games + player2_games as games,
        list_transform(regexp_extract_all(score, '\d+-\d+'), lambda text: string_split(text, '-')::int[]) as sets,
        len(list_filter(sets, lambda pair: pair[1] > pair[2])) as won_sets,
        best_of as stated_best_of, if(won_sets = 2, 3, best_of) as best_of, len(sets) = won_sets as is_straight,
        (winner_serve_points_won / winner_serve_points + loser_serve_points_won / loser_serve_points) / 2 as served
    from core.matches join core.events using (event_id) left join core.serve_statistics using (match_id)
    where status = 'completed'
"""


def folds(connection: DuckDBPyConnection) -> list[Snapshot]:
    found = connection.sql(f"""
        select arg_max(snapshot_id, state_id) from store.snapshots
        where split = 'yearly' and test_season = {FIRST_REPORTED} and is_top_level_only group by tour order by tour
    """).fetchall()
    if not found:
        sys.exit("Run `courtcast backtest --seasons 2015-2024` first.")
    starts = {
        (tour, season): day
        for tour, season, day in connection.sql(
            "select tour, season, min(match_date) from core.matches group by all"
        ).fetchall()
    }
    return [
        replace(first, test_season=season, cutoff=starts[first.tour, season])
        for first in (snapshots.find(connection, snapshot_id) for (snapshot_id,) in found)
        for season in range(FIRST_FITTED, LAST_REPORTED + 1)
    ]


def forecast_season(connection: DuckDBPyConnection, fold: Snapshot) -> pd.DataFrame:
    """The season's matches, with the serve level's features and a column for each model."""
    training, held_out = snapshots.training_rows(connection, fold, True), snapshots.held_out_rows(connection, fold)
    models = {"p_player1": MODELS["informed"]}
    if fold.test_season >= FIRST_REPORTED:
        markov, full = fit(MODELS["markov"], training).model, MODELS["fundamental"].estimator

        def with_markov(rows: Dataset) -> Dataset:
            return replace(rows, features=rows.features.assign(markov_diff=logit(forecast_rows(markov, rows))))

        training = replace(with_markov(training), other_tour=with_markov(training.other_tour))
        held_out = with_markov(held_out)
        models |= {name: MODELS[name] for name in ("elo", "markov", "fundamental")}
        terms = [full.features[0], "markov_diff", *full.features[1:]]
        models["with_markov"] = Model(clone(full).set_params(features=terms, anchors=2))
    forecasts = {name: forecast_rows(fit(model, training).model, held_out) for name, model in models.items()}
    matches = held_out.matches[["match_id", "tour", "season", "match_date", "player1_won"]].assign(**forecasts)
    return matches.join(held_out.features.filter(regex="|".join(WEIGHTS)))


def lengths(matches: pd.DataFrame, level: NDArray, spread: NDArray) -> tuple[NDArray, NDArray]:
    """The expected games, and the chance of straight sets."""
    games, straight = np.empty(len(matches)), np.empty(len(matches))
    for rows, rules, days in match_days(matches, level, spread):
        matchup = Matchup(*days.point_chances(), rules)
        games[rows] = matchup.expected_games() @ DAY_WEIGHTS
        straight[rows] = sum(chance for sets, chance in matchup.set_scores().items() if 0 in sets) @ DAY_WEIGHTS
    return games, straight


def print_constants(matches: pd.DataFrame) -> None:
    terms = np.column_stack([np.ones(len(matches)), level_terms(matches)])
    is_counted = matches["served"].notna().to_numpy()
    weights = np.linalg.lstsq(terms[is_counted], matches["served"][is_counted])[0]
    styles = matches[is_counted].groupby("tour")[["player1_serve_style", "player2_serve_style"]].mean()
    print("Mean style:", styles.mean(axis=1).astype(float).round(4).to_dict())
    print("Serve level:", dict(zip(["intercept", *WEIGHTS], weights.round(4).tolist(), strict=True)))
    for (tour, best_of), group in matches.assign(fitted_level=terms @ weights).groupby(["tour", "best_of"]):

        def bias(spread: float, rows: pd.DataFrame = group) -> float:
            return (
                lengths(rows, rows["fitted_level"].to_numpy(), np.full(len(rows), spread))[0] - rows["games"]
            ).mean()

        print(f"Form on the day, {tour}, best of {best_of}: {brentq(bias, 0, 0.2, xtol=1e-5):.4f}")


def print_lengths(matches: pd.DataFrame) -> None:
    level, spread = serve_level(matches), form_sd(matches["is_wta"], matches["best_of"])
    games, straight = lengths(matches, level, spread)
    uncounted = matches.assign(player1_serve_style=0, player2_serve_style=0, court_speed=0)
    errors = matches[["tour", "best_of"]].assign(
        games=matches["games"].astype(float),
        bias_without_form=lengths(matches, level, 0 * spread)[0] - matches["games"],
        bias=games - matches["games"],
        bias_without_counts=lengths(matches, serve_level(uncounted), spread)[0] - matches["games"],
        straight_sets=matches["is_straight"].astype(float),
        forecast_straight=straight,
        level_bias=level - matches["served"],
    )
    groups = errors.groupby(["tour", "best_of"])
    show(groups.mean().assign(bias_se=groups["bias"].sem(), matches=groups.size()))


def print_log_losses(matches: pd.DataFrame) -> None:
    won = matches["player1_won"].to_numpy(bool)
    names = ("elo", "markov", "fundamental", "with_markov")
    losses = matches[["tour"]].assign(**{name: log_losses(won, matches[name].to_numpy()) for name in names})
    losses["gain_in_thousandths"] = 1000 * (losses["fundamental"] - losses["with_markov"])
    for last in (2019, LAST_REPORTED):
        print(f"Log-loss, {FIRST_REPORTED} to {last}:")
        groups = losses[matches["season"] <= last].groupby("tour")
        show(groups.mean().assign(gain_se=groups["gain_in_thousandths"].sem(), matches=groups.size()))


def print_speed(matches: pd.DataFrame) -> None:
    def timed(job: str, work: Callable[[], object]) -> None:
        start = time.process_time()
        work()
        print(f"{job}: {time.process_time() - start:.3f} s")

    serves = np.random.default_rng(0).uniform(0.5, 0.75, (2, 1_000_000))
    timed("A million matchups", lambda: match_probability(serves[0], 1 - serves[1], Rules(5, FinalSet.LONG_TIEBREAK)))
    many = matches[matches["season"] >= 2022].sample(10_000, random_state=0, replace=True)
    timed("Scorelines of 10,000 fixtures", lambda: scorelines(many, many))
    one = many[many["best_of"] == 5].head(1)
    timed("Scorelines of one", lambda: scorelines(one, one))


def show(frame: pd.DataFrame) -> None:
    print(aligned(from_frame(frame.reset_index())), end="\n\n")


def main(warehouse: Path) -> None:
    with reading(warehouse) as connection:
        matches = pd.concat(forecast_season(connection, fold) for fold in folds(connection))
        matches = matches.merge(connection.sql(OUTCOMES).select("* exclude (sets)").df(), on="match_id")
    # The Next Gen Finals play sets to four games.
    full_sets = matches[matches["games"].notna() & ~matches["venue_key"].str.contains("next ?gen")]
    print_constants(full_sets[full_sets["season"] < FIRST_REPORTED])
    reported = full_sets[full_sets["season"] >= FIRST_REPORTED]
    print_lengths(reported)
    print("The same, with the format as the files state it:")
    print_lengths(reported.assign(best_of=reported["stated_best_of"]))
    print_log_losses(matches[matches["season"] >= FIRST_REPORTED])
    print_speed(matches)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
