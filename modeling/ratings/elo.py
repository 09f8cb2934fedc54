"""Elo ratings: FiveThirtyEight's, one for each surface, and the weighted Elo of Angelini et al."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numba import njit
from numpy.typing import NDArray

from modeling.ratings.steps import states_by_player, step_end

RATINGS = ("elo", "weighted_elo", "hard_elo", "clay_elo", "grass_elo")
_OVERALL, _WEIGHTED, _FIRST_SURFACE = 0, 1, 2


@dataclass(frozen=True)
class EloSettings:
    """K is `k_scale / (matches so far + k_offset) ** k_shape`."""

    start: float = 1500
    k_scale: float = 250
    k_offset: float = 5
    k_shape: float = 0.4


def elo_history(matches: pd.DataFrame, settings: EloSettings) -> pd.DataFrame:
    """Return each player's ratings after each `known_order` at which they have a result.

    `matches` is sorted by `known_order`, and has `winner_number` and `loser_number` (from 0),
    `surface_number` (0 hard, 1 clay, 2 grass, -1 unknown) and `winner_game_share`. Matches with the
    same `known_order` do not see each other. A surface's rating follows the overall one until the
    player's first match on that surface.
    """
    players = matches[["winner_number", "loser_number"]].to_numpy(np.int64)
    order = matches["known_order"].to_numpy(np.int64)
    most_matches = np.bincount(players.ravel(), minlength=1).max()
    k_by_count = settings.k_scale / (np.arange(most_matches + 1) + settings.k_offset) ** settings.k_shape
    states = _run(
        order,
        np.ascontiguousarray(players),
        matches["surface_number"].to_numpy(np.int64),
        matches["winner_game_share"].to_numpy(np.float64),
        k_by_count,
        float(settings.start),
    )
    return states_by_player(order, players, states, RATINGS)


@njit(cache=True)
def _run(
    order: NDArray, players: NDArray, surface: NDArray, game_share: NDArray, k_by_count: NDArray, start: float
) -> NDArray:
    match_count = len(order)
    player_count = players.max() + 1 if match_count else 0
    rating = np.full((player_count, len(RATINGS)), start)
    played = np.zeros((player_count, len(RATINGS)), np.int64)
    change = np.zeros((match_count, 2, 3))
    states = np.empty((match_count, 2, len(RATINGS)), np.float32)
    begin = 0
    while begin < match_count:
        end = step_end(order, begin)
        for match in range(begin, end):
            winner, loser = players[match]
            for kind in range(3 if surface[match] >= 0 else 2):
                column = kind + surface[match] if kind == _FIRST_SURFACE else kind
                surprise = 1 / (1 + 10 ** ((rating[winner, column] - rating[loser, column]) / 400))
                if kind == _WEIGHTED:
                    surprise *= game_share[match]
                change[match, 0, kind] = k_by_count[played[winner, column]] * surprise
                change[match, 1, kind] = -k_by_count[played[loser, column]] * surprise
        for match in range(begin, end):
            for side in range(2):
                for kind in range(3 if surface[match] >= 0 else 2):
                    column = kind + surface[match] if kind == _FIRST_SURFACE else kind
                    rating[players[match, side], column] += change[match, side, kind]
                    played[players[match, side], column] += 1
        for match in range(begin, end):
            for side in range(2):
                player = players[match, side]
                for column in range(len(RATINGS)):
                    if played[player, column] == 0:
                        rating[player, column] = rating[player, _OVERALL]
                    states[match, side, column] = rating[player, column]
        begin = end
    return states
