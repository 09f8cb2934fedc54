"""A model's inputs as a reader thinks of them: the two players' columns of a feature are one thing."""

import pandas as pd

from courtcast.modeling.estimators.forecaster import PLAYER_COLUMNS
from courtcast.modeling.estimators.sides import feature_of

PLAYER_EFFECTS = "player effects"


def feature_groups(declared: pd.DataFrame) -> dict[str, list[str]]:
    """Each feature's columns: player 1's and player 2's, or its only one."""
    groups: dict[str, list[str]] = {}
    for column in declared.columns:
        groups.setdefault(PLAYER_EFFECTS if column in PLAYER_COLUMNS else feature_of(column), []).append(column)
    return groups


def axis_name(feature: str, columns: list[str]) -> str:
    """A pair is shown by its difference."""
    return f"{feature} (player 1 - player 2)" if len(columns) == 2 else feature
