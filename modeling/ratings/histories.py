"""The filters over whole tables: each tour runs with its own constants."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from modeling.ratings import serve_style, skill_filter
from modeling.ratings.skill_constants import Constants
from modeling.ratings.skill_filter import Matches
from modeling.ratings.steps import states_by_player


def constants_of(table: pd.DataFrame, tour: str, is_informed: bool) -> Constants:
    """From the rows of the model `filter_constants`."""
    rows = table[(table["tour"] == tour) & (table["is_informed"] == is_informed)]
    values = dict(zip(rows["name"], rows["value"], strict=True))
    return Constants(*(float(values[name]) for name in Constants._fields))


def skill_history(inputs: pd.DataFrame, constants: pd.DataFrame) -> pd.DataFrame:
    """Each player's state after each step, in the plain filter and, prefixed `informed_`, in the informed one."""
    matches = Matches.of(inputs)
    width = len(skill_filter.STATE)
    states = np.empty((len(inputs), 2, 2 * width), np.float32)

    def run(tour: str) -> None:
        rows = (inputs["tour"] == tour).to_numpy()
        of_tour = matches.where(rows)
        for is_informed in (False, True):
            found = skill_filter.run_filter(of_tour, constants_of(constants, tour, is_informed), True)[1]
            states[rows, :, is_informed * width : (is_informed + 1) * width] = found

    with ThreadPoolExecutor() as pool:
        list(pool.map(run, inputs["tour"].unique()))
    names = [*skill_filter.STATE, *(f"informed_{name}" for name in skill_filter.STATE)]
    history = states_by_player(inputs["known_order"].to_numpy(), matches.players, states, names)
    return history.drop(columns=["informed_surprise", "informed_lasting_surprise", "informed_log_rank"])


def style_history(inputs: pd.DataFrame) -> pd.DataFrame:
    """Each player's style after each step in which they had serve counts."""
    matches = Matches.of(inputs)
    states = np.empty((len(inputs), 2, len(serve_style.STATE)), np.float32)
    for tour in inputs["tour"].unique():
        rows = (inputs["tour"] == tour).to_numpy()
        states[rows] = serve_style.run_style_filter(matches.where(rows))
    return states_by_player(inputs["known_order"].to_numpy(), matches.players, states, serve_style.STATE)
