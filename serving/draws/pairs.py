"""A model's forecast of every match that a draw may bring."""

import logging
from dataclasses import dataclass

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray
from scipy.special import expit, logit

from courtcast.modeling.draws.bracket import meeting_rounds, round_names, settled_pairs
from courtcast.modeling.draws.reaching import open_pairs
from courtcast.serving.cards.reading import fixtures_from
from courtcast.serving.draws.draw import Draw
from courtcast.serving.draws.entries import Kind
from courtcast.serving.draws.qualifiers import recent_qualifiers
from courtcast.serving.fixtures import identify, raise_faults, with_features
from courtcast.warehouse.snapshots import Dataset

log = logging.getLogger("courtcast")

_QUALIFYING_ROUNDS = ("Q1", "Q2")
# Whoever comes through a Slam's qualifying is in better form than those who did months ago, by this much in log-odds.
# Chosen on 2010-14 by `benchmarks/draws.py --qualifiers`. At weekly events the last qualifiers are recent enough.
_SLAM_QUALIFYING = 0.6


@dataclass(frozen=True)
class PairChances:
    """`beats[i, j]`, for i < j, is the chance that place i beats place j if they meet. `skill_sd` is by place."""

    beats: NDArray
    skill_sd: NDArray


def serve_pairs(connection: DuckDBPyConnection, draw: Draw) -> Dataset:
    """A row for each open pair, and for each stand-in of a qualifier. `place1` and `place2` say whose."""
    pairs = _pairs(connection, draw)
    if pairs.empty:
        return Dataset(pairs, pd.DataFrame())
    # Every qualifier has the same stand-ins.
    fixture = pairs.groupby(["player1", "player2", "meeting"], sort=False).ngroup()
    asked = pairs[~fixture.duplicated()].reset_index(drop=True)
    identified = identify(connection, fixtures_from(asked.drop(columns="meeting"), place=None), is_quiet=True)
    raise_faults(identified.faults.drop_duplicates(), None)
    if "draw_query" in connection.sql("from lineage.serving_queries").columns:
        connection.register("given_draw_rounds", pd.DataFrame({"line": asked.index, "round": asked["meeting"]}))
        connection.register("given_draw_wins", _wins_to_presume(draw, asked, identified.matches))
        served = with_features(connection, identified.matches, "draw_query")
    else:
        log.warning("Until `courtcast retrain` upgrades this warehouse, every round is forecast like a first one.")
        served = with_features(connection, identified.matches)
    # The matches keep the draw's own day, so that no model that has seen a later one is chosen.
    matches, features = (
        frame.take(fixture.to_numpy()).reset_index(drop=True) for frame in (served.matches, served.features)
    )
    return Dataset(matches.assign(**pairs[["place1", "place2"]]), features)


def pair_chances(draw: Draw, forecast: Dataset) -> PairChances:
    """Two qualifiers without names are level."""
    beats = np.nan_to_num(settled_pairs(draw.places["rounds_won"].to_numpy()), nan=0.5)
    skill_sd = np.zeros(len(beats))
    if len(forecast):
        pairs = forecast.matches[["place1", "place2", "p_player1"]]
        is_unnamed = (draw.places["kind"] == Kind.QUALIFIER).to_numpy()[pairs["place2"]]
        lift = _SLAM_QUALIFYING * (draw.setting.level == "slam") * is_unnamed
        pairs = pairs.assign(p_player1=expit(logit(pairs["p_player1"]) - lift))
        means = pairs.groupby(["place1", "place2"], as_index=False).mean()
        first, second, chance = (means[name].to_numpy() for name in means)
        beats[first, second], beats[second, first] = chance, 1 - chance
        sides = (forecast.features[f"player{side}_skill_sd"].set_axis(pairs[f"place{side}"]) for side in (1, 2))
        by_place = pd.concat(sides).groupby(level=0).mean().fillna(0)
        skill_sd[by_place.index] = by_place
    return PairChances(beats, skill_sd)


def _pairs(connection: DuckDBPyConnection, draw: Draw) -> pd.DataFrame:
    places, setting = draw.places, draw.setting
    is_unnamed = (places["kind"] == Kind.QUALIFIER).to_numpy()
    first, second = open_pairs(settled_pairs(places["rounds_won"].to_numpy()))
    # A named player is always player 1, so that the fixtures against stand-ins repeat.
    first, second = np.where(is_unnamed[first], [second, first], [first, second])
    first, second = first[~is_unnamed[first]], second[~is_unnamed[first]]
    pairs = pd.DataFrame({"meeting": np.array(round_names(len(places)))[meeting_rounds(len(places))[first, second]]})
    for side, place in ((1, first), (2, second)):
        pairs[f"place{side}"] = place
        pairs[f"player{side}"] = places["lookup"].array.take(place)
        pairs[f"entry{side}"] = places["tag"].array.take(place)
    if is_unnamed[second].any():
        taken = places["player_id"].dropna().tolist()
        stand_ins = recent_qualifiers(connection, setting.tour, setting.level, setting.day, taken)
        against = (
            pairs[is_unnamed[second]].drop(columns="player2").merge(pd.Series(stand_ins, name="player2"), how="cross")
        )
        pairs = pd.concat([pairs[~is_unnamed[second]], against], ignore_index=True)
    return pairs.assign(**setting.cells())


def _wins_to_presume(draw: Draw, asked: pd.DataFrame, matches: pd.DataFrame) -> pd.DataFrame:
    """Every round that a player has no loaded win or bye in. A fixture sees only those before its own."""
    rounds = round_names(len(draw.places))
    places = np.concatenate([asked["place1"], asked["place2"]])
    players = dict(zip([*matches["player1_id"], *matches["player2_id"]], places, strict=True))
    is_stand_in = (draw.places["kind"] == Kind.QUALIFIER).to_numpy()
    wins = [
        (player_id, name)
        for player_id, place in players.items()
        for name in (*_QUALIFYING_ROUNDS * int(is_stand_in[place]), *rounds[draw.places["rounds_loaded"].iat[place] :])
    ]
    return pd.DataFrame(wins, columns=["player_id", "round"], dtype=object)
