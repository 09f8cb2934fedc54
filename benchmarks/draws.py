"""Replay the Slams of some seasons, and score each player's chances of reaching each round.

python benchmarks/draws.py courtcast.duckdb --seasons 2015 2024
python benchmarks/draws.py courtcast.duckdb --seasons 2010 2014 --tune
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from courtcast.modeling.bootstrap import bootstrap_means
from courtcast.modeling.draws.reaching import exact_chances, simulated_chances
from courtcast.modeling.metrics import log_losses
from courtcast.serving.draws.draw import Draw
from courtcast.serving.draws.entries import Kind
from courtcast.serving.draws.pairs import pair_chances, serve_pairs
from courtcast.serving.draws.past import past_draw
from courtcast.serving.draws.simulating import CARRIED_SHARE, SIMULATIONS
from courtcast.serving.forecasting import forecast
from courtcast.warehouse.database import reading
from courtcast.warehouse.snapshots import Dataset

BINS = [0, 0.001, 0.01, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
ROUNDS = ["R64", "R32", "R16", "QF", "SF", "F", "title"]


def slams(connection: DuckDBPyConnection, tour: str, first: int, last: int) -> list[Draw]:
    query = """
        select distinct event_id from core.matches
        where level = 'slam' and round = 'R128' and tour = ? and season between ? and ? order by event_id
    """
    return [past_draw(connection, event) for (event,) in connection.execute(query, [tour, first, last]).fetchall()]


def pairs_of(connection: DuckDBPyConnection, draws: list[Draw]) -> Dataset:
    """All in one, so that a model is fitted once a season. `draw` is each row's position in `draws`."""
    each = [serve_pairs(connection, draw) for draw in draws]
    matches = [served.matches.assign(draw=number) for number, served in enumerate(each)]
    return Dataset(*(pd.concat(frames, ignore_index=True) for frames in (matches, [one.features for one in each])))


def replays(
    connection: DuckDBPyConnection, tour: str, season: int, shares: dict[str, list[float]]
) -> Iterator[pd.DataFrame]:
    """One frame for each Slam. Each model is fitted once, on the matches before the season's first."""
    draws = slams(connection, tour, season, season)
    served = pairs_of(connection, draws)
    forecasts = {model: forecast(connection, served, model).rows for model in shares}
    for number, draw in enumerate(draws):
        columns = {}
        for model, rows in forecasts.items():
            pairs = pair_chances(draw, rows.where((rows.matches["draw"] == number).to_numpy()))
            for share in shares[model]:
                chances = (
                    simulated_chances(pairs.beats, share * pairs.skill_sd, SIMULATIONS, 0)
                    if share
                    else exact_chances(pairs.beats)
                )
                columns[f"{model} {share or 'exact'}"] = chances.ravel()
        reached = draw.places["rounds_won_in_the_end"].to_numpy()[:, None] > np.arange(len(ROUNDS))
        frame = pd.DataFrame(
            {"tour": tour, "event": draw.event_id, "round": ROUNDS * 128, "reached": reached.ravel(), **columns}
        )
        yield frame[np.repeat((draw.places["kind"] == Kind.PLAYER).to_numpy(), len(ROUNDS))]


def line_of(scored: pd.DataFrame, column: str, weights: np.ndarray | None = None) -> tuple[float, float]:
    """The slope and intercept of the results on the forecasts' log-odds."""
    fitted = LogisticRegression(C=np.inf, solver="newton-cholesky").fit(
        logit(scored[[column]].to_numpy()), scored["reached"], weights
    )
    return fitted.coef_[0, 0], fitted.intercept_[0]


def report(scored: pd.DataFrame, ours: str) -> None:
    columns = list(scored.columns[4:])
    losses = scored[columns].apply(lambda chances: log_losses(scored["reached"], chances))
    by_event = losses.groupby(scored["event"]).mean()
    gaps = bootstrap_means(by_event.rsub(by_event[ours], axis="index").to_numpy(), resamples=5000)
    table = pd.DataFrame(
        {"log_loss": by_event.mean(), f"{ours} less this": gaps.mean, "low": gaps.low, "high": gaps.high}
    )
    table[["slope", "intercept"]] = [line_of(scored, column) for column in columns]
    print(table.round(5).to_string())
    events, generator = scored["event"].factorize()[0], np.random.default_rng(0)
    counts = generator.multinomial(len(by_event), np.full(len(by_event), 1 / len(by_event)), 200)
    slopes = [line_of(scored, ours, count[events])[0] for count in counts]
    print("Slope's interval:", np.quantile(slopes, [0.025, 0.975]).round(3))
    print(losses.groupby(scored["round"], sort=False).mean().round(5).to_string())
    bins = scored.groupby(pd.cut(scored[ours], BINS))
    print(bins.agg(count=(ours, "size"), forecast=(ours, "mean"), seen=("reached", "mean")).round(4).to_string())


def qualifiers(connection: DuckDBPyConnection, tour: str, first: int, last: int) -> None:
    """Hide the qualifiers' names, and compare their forecast first-round wins against the others with those seen."""
    draws = []
    for draw in slams(connection, tour, first, last):
        places = draw.places.copy()
        places.loc[places["tag"] == "Q", ["kind", "player_id"]] = [Kind.QUALIFIER, None]
        draws.append(replace(draw, places=places))
    served = pairs_of(connection, draws)
    rows = forecast(
        connection, served.where((served.matches["place1"] ^ 1 == served.matches["place2"]).to_numpy())
    ).rows
    chances, won = [], []
    for number, draw in enumerate(draws):
        is_hidden = (draw.places["kind"] == Kind.QUALIFIER).to_numpy()
        is_named = (draw.places["kind"] == Kind.PLAYER).to_numpy()
        places = np.flatnonzero(is_hidden & is_named[np.arange(len(is_named)) ^ 1])
        beats = pair_chances(draw, rows.where((rows.matches["draw"] == number).to_numpy())).beats
        chances += list(beats[places, places ^ 1])
        won += list(draw.places["rounds_won_in_the_end"].iloc[places] > 0)
    print(f"{tour}: {len(won)} qualifiers, forecast to win {np.mean(chances):.3f}, won {np.mean(won):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warehouse", type=Path)
    parser.add_argument("--seasons", type=int, nargs=2, default=[2015, 2024])
    parser.add_argument("--model", default="informed")
    parser.add_argument("--tune", action="store_true", help="Try several shares of the ratings' uncertainty.")
    parser.add_argument("--qualifiers", action="store_true", help="Check the stand-ins for qualifiers instead.")
    parser.add_argument("--save", type=Path, help="Write every forecast to this CSV file.")
    arguments = parser.parse_args()
    first, last = arguments.seasons
    tried = [0, CARRIED_SHARE]
    shares = (
        {arguments.model: sorted({*tried, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0})}
        if arguments.tune
        else {arguments.model: tried, "elo": tried}
    )
    with reading(arguments.warehouse) as connection:
        if arguments.qualifiers:
            for tour in ("atp", "wta"):
                qualifiers(connection, tour, first, last)
            return
        seasons = [(tour, season) for tour in ("atp", "wta") for season in range(first, last + 1)]
        scored = pd.concat(
            [frame for each in seasons for frame in replays(connection, *each, shares)], ignore_index=True
        )
    if arguments.save:
        scored.to_csv(arguments.save, index=False)
    for name, part in [*scored.groupby("tour"), ("both", scored)]:
        print(f"\n{name}: {part['event'].nunique()} events")
        report(part, f"{arguments.model} {CARRIED_SHARE}")


if __name__ == "__main__":
    main()
