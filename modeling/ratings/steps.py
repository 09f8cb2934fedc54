"""What the rating kernels share. A step is all the matches whose results became known at one moment."""

from collections.abc import Sequence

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


def states_by_player(order: NDArray, players: NDArray, states: NDArray, names: Sequence[str]) -> pd.DataFrame:
    """Turn states of shape (matches, 2, len(names)) into one row per player and step, sorted so."""
    by_player = np.argsort(players.ravel(), kind="stable")
    player, moment = players.ravel()[by_player], order[by_player // 2]
    is_last = np.ones(len(player), bool)
    is_last[:-1] = (player[1:] != player[:-1]) | (moment[1:] != moment[:-1])
    kept = states.reshape(-1, len(names)).take(by_player[is_last], axis=0)
    columns = {
        "player_number": player[is_last].astype(np.int32),
        "known_order": moment[is_last].astype(np.int32),
    }
    return pd.DataFrame(columns | {name: kept[:, index] for index, name in enumerate(names)}, copy=False)
