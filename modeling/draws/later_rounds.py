"""Features known before an event, as they will stand when two players meet in a later round."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# The values of the feature `round_order`.
ROUND_ORDER = {"R256": 8, "R128": 9, "R64": 10, "R32": 11, "R16": 12, "QF": 13, "SF": 14, "F": 16}
# True of anyone who has just won a match here, however they arrived.
_AFTER_A_WIN = {
    "rest_days": 2,
    "log_rest_days": np.log(3),
    "is_first_match": 0,
    "is_new_surface": 0,
    "has_last_retired": 0,
    "last_round_games": 24,
}
# After two matches each, the week before the event no longer tells the players apart.
_LAST_WEEK = ("matches_7_days", "games_7_days")


def in_round(features: pd.DataFrame, rounds: pd.Series, wins_to_come: tuple[NDArray, NDArray]) -> pd.DataFrame:
    """`wins_to_come` is how many matches each side must still win to get there. Ratings stay as they are."""
    changed = {"round_order": rounds.map(ROUND_ORDER).to_numpy()}
    for side, wins in enumerate(wins_to_come, 1):
        for name, value in _AFTER_A_WIN.items():
            changed[f"player{side}_{name}"] = np.where(wins > 0, value, features[f"player{side}_{name}"])
        for name in _LAST_WEEK:
            mean = (features[f"player1_{name}"] + features[f"player2_{name}"]) / 2
            column = f"player{side}_{name}"
            changed[column] = np.where(np.minimum(*wins_to_come) >= 2, mean, features[column])
    return features.assign(**{name: values.astype("float32") for name, values in changed.items()})
