"""Partial dependence and individual conditional expectation (ICE).

A pair of columns is moved by its difference, around each match's own mean of the two.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.estimators.base import MatchClassifier
from courtcast.modeling.explanation.feature_groups import PLAYER_EFFECTS, axis_name, feature_groups


def ice_curves(
    estimator: MatchClassifier, X: pd.DataFrame, feature: str, points: int = 21, matches: int = 300, seed: int = 0
) -> pd.DataFrame:
    """Player 1's chance at each value of the feature (rows), in each of a sample of matches (columns).

    The mean of each row is the partial dependence.
    """
    (grid,), chances = _sweep(estimator, X, [feature], points, matches, seed)
    return pd.DataFrame(chances, index=grid)


def two_way_dependence(
    estimator: MatchClassifier,
    X: pd.DataFrame,
    first: str,
    second: str,
    points: int = 15,
    matches: int = 100,
    seed: int = 0,
) -> pd.DataFrame:
    """Player 1's mean chance at each value of the first feature (rows) and of the second (columns)."""
    if first == second:
        raise ModelingError("A heat map needs two different features.")
    (rows, columns), chances = _sweep(estimator, X, [first, second], points, matches, seed)
    return pd.DataFrame(chances.mean(axis=1).reshape(len(rows), len(columns)), rows, columns)


def _sweep(
    estimator: MatchClassifier, X: pd.DataFrame, features: Sequence[str], points: int, matches: int, seed: int
) -> tuple[list[pd.Index], NDArray]:
    """Each feature's grid, and the chances with shape (combinations of grid values, sampled matches)."""
    declared = estimator.declared(X)
    groups = {name: columns for name, columns in feature_groups(declared).items() if name != PLAYER_EFFECTS}
    if unknown := [feature for feature in features if feature not in groups]:
        raise ModelingError(f"The model does not read {unknown[0]!r}. It reads {', '.join(groups)}.")
    grids = [_grid(declared[groups[feature]], feature, points) for feature in features]
    settings = np.array(list(product(*grids)))
    sample = declared.sample(min(matches, len(declared)), random_state=seed)
    swept = sample.iloc[np.tile(np.arange(len(sample)), len(settings))].reset_index(drop=True)
    for feature, values in zip(features, np.repeat(settings, len(sample), axis=0).T, strict=True):
        columns = groups[feature]
        if len(columns) == 1:
            swept[columns[0]] = values
        else:
            middle = swept[columns].astype(float).mean(axis=1).fillna(np.nanmedian(declared[columns]))
            swept[columns[0]], swept[columns[1]] = middle + values / 2, middle - values / 2
    return grids, estimator.predict_proba(swept)[:, 1].reshape(len(settings), len(sample))


def _grid(columns: pd.DataFrame, feature: str, points: int) -> pd.Index:
    """Every value if they are few; else even steps that leave out the extremes, where the model has seen little."""
    values = columns.dropna().to_numpy(np.float64)
    values = values[:, 0] - values[:, 1] if values.shape[1] == 2 else values[:, 0]
    if len(values) == 0:
        raise ModelingError(f"None of these matches has a value for {feature}.")
    grid = np.unique(values)
    if len(grid) > points:
        low, high = np.quantile(values, [0.01, 0.99])
        grid = np.linspace(low, high, points) if low < high else np.linspace(grid[0], grid[-1], points)
    return pd.Index(grid, name=axis_name(feature, list(columns.columns)))
