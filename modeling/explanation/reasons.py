"""Why one match's forecast is not an even chance."""

from itertools import permutations
from math import factorial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.estimators.base import MatchClassifier
from courtcast.modeling.explanation.feature_groups import PLAYER_EFFECTS, feature_groups


def reasons(estimator: MatchClassifier, match: pd.DataFrame, orders: int = 200, seed: int = 0) -> pd.DataFrame:
    """Each feature's Shapley share of player 1's chance above one half, largest first. `match` has one row.

    The starting point is the same match between equal players, which every model calls even. The differences are
    restored one at a time, in every order or in a sample of `orders`; either way the shares add up exactly.
    Features of the match itself favour nobody, and act only through the others.
    Columns: `feature`, the values `player1`, `player2` and `difference`, and `contribution`.
    """
    declared = estimator.declared(match)
    groups = {
        feature: columns
        for feature, columns in feature_groups(declared).items()
        if len(columns) == 2 or feature.endswith("_diff")
    }
    turns = _turns(len(groups), orders, seed)
    # Shape (orders, steps, features): whether the feature has been restored by that step.
    is_restored = turns[:, None, :] < np.arange(len(groups) + 1)[:, None]
    steps = declared.iloc[np.zeros(len(turns) * (len(groups) + 1), int)].reset_index(drop=True)
    rows = []
    for index, (feature, columns) in enumerate(groups.items()):
        values = declared[columns].to_numpy()[0]
        if feature == PLAYER_EFFECTS:
            level, shown = values[0], (np.nan, np.nan, np.nan)
        elif len(columns) == 2:
            level, shown = declared[columns].mean(axis=1).iloc[0], (*values, values[0] - values[1])
        else:
            level, shown = 0.0, (np.nan, np.nan, values[0])
        for column in columns:
            steps[column] = steps[column].where(is_restored[:, :, index].ravel(), level)
        rows.append((feature, *map(float, shown)))
    gains = np.diff(estimator.predict_proba(steps)[:, 1].reshape(len(turns), -1), axis=1)
    table = pd.DataFrame(rows, columns=["feature", "player1", "player2", "difference"])
    table["contribution"] = np.take_along_axis(gains, turns, axis=1).mean(axis=0)
    return table.sort_values("contribution", key=abs, ascending=False, kind="stable", ignore_index=True)


def _turns(count: int, orders: int, seed: int) -> NDArray:
    """Shape (orders, features): when each feature's turn comes. Each sampled order is also taken backwards."""
    if factorial(count) <= orders:
        return np.array(list(permutations(range(count))), int)
    sampled = np.random.default_rng(seed).permuted(np.tile(np.arange(count), (orders // 2, 1)), axis=1)
    return np.vstack([sampled, count - 1 - sampled])
