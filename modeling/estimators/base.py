"""What every model shares: declared inputs only, and exchanging the players gives 1 - p."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from modeling.estimators.sides import columns_of, exchange_players
from modeling.estimators.terms import factors_of

# No tennis match is certain, and a log-loss must stay finite.
SMALLEST_PROBABILITY = 1e-4


@dataclass(frozen=True)
class Training:
    """Matches to learn from, oldest first."""

    features: pd.DataFrame
    player1_won: NDArray
    years_ago: NDArray
    is_own_tour: NDArray

    def latest(self, count: int) -> "Training":
        return Training(
            self.features[-count:], self.player1_won[-count:], self.years_ago[-count:], self.is_own_tour[-count:]
        )


class MatchClassifier(ClassifierMixin, BaseEstimator):
    """The chance that player 1 wins.

    `X` is a frame of features with one row per match, oldest first; `y` is whether player 1 won.
    A subclass names its `features`, and implements `_fit` and `_probability` on their columns alone.
    """

    features: Sequence[str]
    learns = True
    learns_from_other_tour = False

    def fit(self, X: pd.DataFrame, y: ArrayLike, years_ago: ArrayLike = 0.0, is_own_tour: ArrayLike = True) -> Self:
        self.columns_ = columns_of(factors_of(self.features), X.columns)
        self.classes_ = np.array([False, True])
        context = np.broadcast_to(years_ago, len(X)), np.broadcast_to(is_own_tour, len(X))
        self._fit(Training(X[self.columns_], np.asarray(y, dtype=bool), *context))
        return self

    def predict_proba(self, X: pd.DataFrame) -> NDArray:
        """Shape (matches, 2): the chances of player 2 and of player 1."""
        check_is_fitted(self)
        declared = X[self.columns_]
        probability = (self._probability(declared) + 1 - self._probability(exchange_players(declared))) / 2
        probability = np.clip(probability, SMALLEST_PROBABILITY, 1 - SMALLEST_PROBABILITY)
        return np.column_stack([1 - probability, probability])

    def predict(self, X: pd.DataFrame) -> NDArray:
        return self.predict_proba(X)[:, 1] > 0.5

    def _fit(self, training: Training) -> None:
        """A formula has nothing to learn."""

    def _probability(self, features: pd.DataFrame) -> NDArray:
        raise NotImplementedError
