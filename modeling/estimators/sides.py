"""How a feature behaves when the players are exchanged, which its name declares.

`player1_x` and `player2_x` change places, `x_diff` changes sign, and anything else stays as it is.
"""

from collections.abc import Collection, Sequence
from difflib import get_close_matches

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.errors import ModelingError


def columns_of(features: Sequence[str], available: Collection[str]) -> list[str]:
    """The columns behind feature names: `elo` stands for `player1_elo` and `player2_elo`."""
    columns: list[str] = []
    for feature in features:
        pair = [f"player1_{feature_of(feature)}", f"player2_{feature_of(feature)}"]
        if all(column in available for column in pair):
            columns += pair
        elif feature in available and feature == feature_of(feature):
            columns.append(feature)
        else:
            near = get_close_matches(feature, {feature_of(column) for column in available})
            hint = f" Did you mean {' or '.join(near)}?" if near else ""
            raise ModelingError(f"There is no feature {feature!r}.{hint} `courtcast features` lists them.")
    return list(dict.fromkeys(columns))


def feature_of(column: str) -> str:
    return column.removeprefix("player1_").removeprefix("player2_")


def exchange_players(features: pd.DataFrame) -> pd.DataFrame:
    def mirrored(column: str) -> pd.Series:
        if column.startswith("player1_"):
            return features[f"player2_{feature_of(column)}"]
        if column.startswith("player2_"):
            return features[f"player1_{feature_of(column)}"]
        return -features[column] if column.endswith("_diff") else features[column]

    return pd.DataFrame({column: mirrored(column) for column in features.columns})


def opposed_part(features: pd.DataFrame) -> NDArray:
    """What changes sign when the players are exchanged: each pair's difference, and each `_diff`."""
    parts = [first - second for first, second in _pairs(features)]
    parts += [features[column].to_numpy(np.float64) for column in _unpaired(features) if column.endswith("_diff")]
    return _stack(parts, len(features))


def shared_part(features: pd.DataFrame) -> NDArray:
    """What stays the same: each pair's sum, and the features of the match itself."""
    parts = [first + second for first, second in _pairs(features)]
    parts += [features[column].to_numpy(np.float64) for column in _unpaired(features) if not column.endswith("_diff")]
    return _stack(parts, len(features))


def opposed_and_shared(features: pd.DataFrame) -> NDArray:
    return np.hstack([opposed_part(features), shared_part(features)], dtype=np.float32)


def _pairs(features: pd.DataFrame) -> list[tuple[NDArray, NDArray]]:
    return [
        (
            features[column].to_numpy(np.float64),
            features[f"player2_{feature_of(column)}"].to_numpy(np.float64),
        )
        for column in features.columns
        if column.startswith("player1_")
    ]


def _unpaired(features: pd.DataFrame) -> list[str]:
    return [column for column in features.columns if column == feature_of(column)]


def _stack(parts: list[NDArray], row_count: int) -> NDArray:
    return np.array(parts).T if parts else np.empty((row_count, 0))
