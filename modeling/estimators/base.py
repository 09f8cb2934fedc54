"""What every model shares: declared inputs only, and exchanging the players gives 1 - p."""

from collections.abc import Sequence
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from modeling.estimators.sides import columns_of, exchange_players

# No tennis match is certain, and a log-loss must stay finite.
SMALLEST_PROBABILITY = 1e-4


class MatchClassifier(ClassifierMixin, BaseEstimator):
    """The chance that player 1 wins.

    `X` is a frame of features with one row per match, oldest first; `y` is whether player 1 won.
    A subclass names its `features`, and implements `_fit` and `_probability` on their columns alone.
    """

    features: Sequence[str]
    learns = True

    def fit(self, X: pd.DataFrame, y: ArrayLike) -> Self:
        self.columns_ = columns_of(self.features, X.columns)
        self.classes_ = np.array([False, True])
        self._fit(X[self.columns_], np.asarray(y, dtype=bool))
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

    def _fit(self, features: pd.DataFrame, player1_won: NDArray) -> None:
        """A formula has nothing to learn."""

    def _probability(self, features: pd.DataFrame) -> NDArray:
        raise NotImplementedError
