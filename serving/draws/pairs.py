"""A model's forecast of every match that a draw may bring."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from courtcast.modeling.draws.bracket import meeting_rounds, round_names, settled_pairs
from courtcast.modeling.draws.later_rounds import in_round
from courtcast.modeling.draws.reaching import open_pairs
from courtcast.serving.draws.draw import Draw
from courtcast.serving.draws.entries import Kind
from courtcast.serving.draws.players import recent_qualifiers
from courtcast.serving.fixtures import fixtures_from, serve
from courtcast.warehouse.snapshots import Dataset

_OF_THE_PAIR = ["draw", "place1", "place2"]


@dataclass(frozen=True)
class PairChances:
    """`beats[i, j]`, for i < j, is the chance that place i beats place j if they meet. `skill_sd` is by place."""

    beats: NDArray
    skill_sd: NDArray


def serve_pairs(connection: DuckDBPyConnection, draws: Sequence[Draw]) -> Dataset:
    """A row for each open pair, and for each stand-in of a qualifier. `draw`, `place1` and `place2` say whose."""
    pairs = pd.concat(
        [_pairs(connection, draw).assign(draw=number) for number, draw in enumerate(draws)], ignore_index=True
    )
    if pairs.empty:
        return Dataset(pairs, pd.DataFrame())
    # Every qualifier has the same stand-ins.
    fixture = pairs.groupby(["draw", "player1", "player2"], sort=False).ngroup()
    served = serve(connection, fixtures_from(pairs[~fixture.duplicated()], place=None), allows_newcomers=False)
    matches, features = (
        frame.take(fixture.to_numpy()).reset_index(drop=True) for frame in (served.matches, served.features)
    )
    features = in_round(features, pairs["meeting"], (pairs["wins1"].to_numpy(), pairs["wins2"].to_numpy()))
    return Dataset(matches.assign(**{name: pairs[name] for name in _OF_THE_PAIR}), features)


def pair_chances(draw: Draw, number: int, forecast: Dataset) -> PairChances:
    """For the draw that had this position in `serve_pairs`. Two qualifiers without names are level."""
    beats = np.nan_to_num(settled_pairs(draw.places["rounds_won"].to_numpy()), nan=0.5)
    skill_sd = np.zeros(len(beats))
    if len(forecast):
        is_own = forecast.matches["draw"] == number
        pairs = forecast.matches.loc[is_own, ["place1", "place2", "p_player1"]]
        means = pairs.groupby(["place1", "place2"], as_index=False).mean()
        first, second, chance = (means[name].to_numpy() for name in means)
        beats[first, second], beats[second, first] = chance, 1 - chance
        sides = (
            forecast.features.loc[is_own, f"player{side}_skill_sd"].set_axis(pairs[f"place{side}"]) for side in (1, 2)
        )
        by_place = pd.concat(sides).groupby(level=0).mean().fillna(0)
        skill_sd[by_place.index] = by_place
    return PairChances(beats, skill_sd)


def _pairs(connection: DuckDBPyConnection, draw: Draw) -> pd.DataFrame:
    places, setting = draw.places, draw.setting
    rounds_won = places["rounds_won"].to_numpy()
    is_unnamed = (places["kind"] == Kind.QUALIFIER).to_numpy()
    first, second = open_pairs(settled_pairs(rounds_won))
    # A named player is always player 1, so that the fixtures against stand-ins repeat.
    first, second = np.where(is_unnamed[first], [second, first], [first, second])
    first, second = first[~is_unnamed[first]], second[~is_unnamed[first]]
    stage = meeting_rounds(len(places))[first, second]
    pairs = pd.DataFrame({"meeting": np.array(round_names(len(places)))[stage]})
    for side, place in ((1, first), (2, second)):
        pairs[f"place{side}"] = place
        pairs[f"player{side}"] = places["lookup"].array.take(place)
        pairs[f"entry{side}"] = places["tag"].array.take(place)
        # A stand-in has yet to win the qualifying matches.
        pairs[f"wins{side}"] = stage - rounds_won[place] + is_unnamed[place]
    if is_unnamed[second].any():
        taken = places["player_id"].dropna().tolist()
        stand_ins = recent_qualifiers(connection, setting.tour, setting.level, setting.day, taken)
        against = (
            pairs[is_unnamed[second]].drop(columns="player2").merge(pd.Series(stand_ins, name="player2"), how="cross")
        )
        pairs = pd.concat([pairs[~is_unnamed[second]], against])
    return pairs.assign(**setting.cells())
