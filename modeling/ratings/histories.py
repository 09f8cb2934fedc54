"""The filters over whole tables: each tour runs with its own constants."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.ratings import serve_style, skill_filter
from courtcast.modeling.ratings.skill_constants import Constants
from courtcast.modeling.ratings.skill_filter import Matches
from courtcast.modeling.ratings.steps import history_frame, history_rows

# The rest of the informed filter's state is not used, or is the same as the plain one's.
_KEPT_OF_INFORMED = skill_filter.STATE.index("surprise")


def constants_of(table: pd.DataFrame, tour: str, is_informed: bool) -> Constants:
    """From the rows of the model `filter_constants`."""
    rows = table[(table["tour"] == tour) & (table["is_informed"] == is_informed)]
    values = dict(zip(rows["name"], rows["value"], strict=True))
    return Constants(*(float(values[name]) for name in Constants._fields))


def skill_history(inputs: pd.DataFrame, constants: pd.DataFrame) -> pd.DataFrame:
    """Each player's state after each step, in the plain filter and, prefixed `informed_`, in the informed one."""
    informed = [f"informed_{name}" for name in skill_filter.STATE[:_KEPT_OF_INFORMED]]

    def run(tour: str, matches: Matches) -> Iterator[NDArray]:
        for is_informed, width in ((False, None), (True, _KEPT_OF_INFORMED)):
            yield skill_filter.run_filter(matches, constants_of(constants, tour, is_informed), True)[1][:, :, :width]

    return _history(inputs, [*skill_filter.STATE, *informed], run)


def style_history(inputs: pd.DataFrame) -> pd.DataFrame:
    """Each player's style after each step in which they had serve counts."""
    return _history(inputs, serve_style.STATE, lambda tour, matches: [serve_style.run_style_filter(matches)])


def _history(
    inputs: pd.DataFrame, names: Sequence[str], run: Callable[[str, Matches], Iterable[NDArray]]
) -> pd.DataFrame:
    """`run` gives one tour's states in blocks of columns, each of shape (matches, 2, columns)."""
    players = np.stack([inputs["winner_number"], inputs["loser_number"]], axis=1).astype(np.uint32)
    rows, player_number, known_order = history_rows(inputs["known_order"].to_numpy(np.int64), players)
    states = np.empty((len(player_number), len(names)), np.float32)

    def fill(tour: str) -> None:
        of_tour, start = (inputs["tour"] == tour).to_numpy(), 0
        for block in run(tour, Matches.of(inputs, of_tour)):
            # Of a player's states in one step, the last is assigned last.
            states[rows[of_tour], start : start + block.shape[2]] = block
            start += block.shape[2]
            del block

    with ThreadPoolExecutor() as pool:
        list(pool.map(fill, inputs["tour"].unique()))
    return history_frame(player_number, known_order, dict(zip(names, states.T, strict=True)))
