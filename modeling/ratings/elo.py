"""Elo ratings: FiveThirtyEight's, one for each surface, and the weighted Elo of Angelini et al."""

from dataclasses import dataclass
from math import exp, log

import numpy as np
import pandas as pd
from numba import njit
from numpy.typing import NDArray

from courtcast.modeling.ratings.steps import history_frame, history_rows, step_end

RATINGS = ("elo", "weighted_elo", "hard_elo", "clay_elo", "grass_elo")
_OVERALL, _WEIGHTED, _FIRST_SURFACE = 0, 1, 2
# 400 points are odds of ten to one.
_LOG_ODDS_PER_POINT = log(10) / 400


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
    # Unsigned, which spares the kernel a check for negative indices.
    players = np.stack([matches["winner_number"], matches["loser_number"]], axis=1).astype(np.uint32)
    order = matches["known_order"].to_numpy(np.int64)
    most_matches = np.bincount(players.ravel(), minlength=1).max()
    k_by_count = settings.k_scale / (np.arange(most_matches + 1) + settings.k_offset) ** settings.k_shape
    rows, player_number, known_order = history_rows(order, players)
    states = np.empty((len(player_number), len(RATINGS)), np.float32)
    _run(
        order,
        players,
        matches["surface_number"].to_numpy(np.int8),
        matches["winner_game_share"].to_numpy(np.float64),
        k_by_count,
        float(settings.start),
        rows,
        states,
    )
    return history_frame(player_number, known_order, dict(zip(RATINGS, states.T, strict=True)))


@njit(cache=True, nogil=True, error_model="numpy")
def _run(
    order: NDArray,
    players: NDArray,
    surface: NDArray,
    game_share: NDArray,
    k_by_count: NDArray,
    start: float,
    rows: NDArray,
    states: NDArray,
) -> None:
    """Fill `states`, at the `rows` of each match's players."""
    match_count = len(order)
    player_count = players.max() + 1 if match_count else 0
    rating = np.full((player_count, len(RATINGS)), start)
    played = np.zeros((player_count, len(RATINGS)), np.uint32)
    change = np.empty((match_count, 2, 3))
    begin = 0
    while begin < match_count:
        end = step_end(order, begin)
        for match in range(begin, end):
            winner, loser = players[match, 0], players[match, 1]
            for kind in range(3 if surface[match] >= 0 else 2):
                column = kind + surface[match] if kind == _FIRST_SURFACE else kind
                surprise = 1 / (1 + exp((rating[winner, column] - rating[loser, column]) * _LOG_ODDS_PER_POINT))
                if kind == _WEIGHTED:
                    surprise *= game_share[match]
                change[match - begin, 0, kind] = k_by_count[played[winner, column]] * surprise
                change[match - begin, 1, kind] = -k_by_count[played[loser, column]] * surprise
        for match in range(begin, end):
            for side in range(2):
                for kind in range(3 if surface[match] >= 0 else 2):
                    column = kind + surface[match] if kind == _FIRST_SURFACE else kind
                    rating[players[match, side], column] += change[match - begin, side, kind]
                    played[players[match, side], column] += 1
        for match in range(begin, end):
            for side in range(2):
                player, row = players[match, side], rows[match, side]
                for column in range(len(RATINGS)):
                    if column >= _FIRST_SURFACE and played[player, column] == 0:
                        rating[player, column] = rating[player, _OVERALL]
                    states[row, column] = rating[player, column]
        begin = end
