"""What the rating kernels share. A step is all the matches whose results became known at one moment."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numba import njit
from numpy.typing import NDArray


@njit(cache=True)
def step_end(order: NDArray, begin: int) -> int:
    """Return the index after the last match of the step that starts at `begin`."""
    end = begin + 1
    while end < len(order) and order[end] == order[begin]:
        end += 1
    return end


@njit(cache=True)
def history_rows(order: NDArray, players: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """Lay out a history with one row per player and step, sorted so.

    Return the row of each side of each match, and each row's player and `known_order`.
    """
    player_count = players.max() + 1 if len(order) else 0
    steps = np.zeros(player_count, np.int32)
    latest = np.zeros(player_count, np.int64)
    rows = np.empty(players.shape, np.uint32)
    for match in range(len(order)):
        for side in range(2):
            player = players[match, side]
            if steps[player] == 0 or latest[player] != order[match]:
                steps[player] += 1
                latest[player] = order[match]
            rows[match, side] = steps[player] - 1
    first_row = np.cumsum(steps) - steps
    player_number, known_order = np.empty(steps.sum(), np.int32), np.empty(steps.sum(), np.int32)
    for player in range(player_count):
        player_number[first_row[player] : first_row[player] + steps[player]] = player
    for match in range(len(order)):
        for side in range(2):
            rows[match, side] += first_row[players[match, side]]
            known_order[rows[match, side]] = order[match]
    return rows, player_number, known_order


def history_frame(player_number: NDArray, known_order: NDArray, states: Mapping[str, NDArray]) -> pd.DataFrame:
    return pd.DataFrame({"player_number": player_number, "known_order": known_order, **states}, copy=False)
