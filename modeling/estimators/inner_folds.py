"""Cross-validation inside a training window."""

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import KFold

Folds = list[tuple[NDArray, NDArray]]


def match_folds(match_count: int, fold_count: int) -> Folds:
    """The positions to learn from and to score. Folds are runs of matches, so an event is seldom split."""
    return list(KFold(min(fold_count, match_count)).split(np.arange(match_count)))


def mirrored_folds(match_count: int, fold_count: int) -> Folds:
    """The same, where each match is followed by its mirror image: apart, one would give the other away."""

    def rows(matches: NDArray) -> NDArray:
        return (2 * matches[:, None] + [0, 1]).ravel()

    return [(rows(learned), rows(scored)) for learned, scored in match_folds(match_count, fold_count)]
