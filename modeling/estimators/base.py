"""What every model shares: declared inputs only, and exchanging the players gives 1 - p."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.validation import check_is_fitted

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.estimators.forecaster import PLAYER_COLUMNS, from_both_sides
from courtcast.modeling.estimators.sides import columns_of
from courtcast.modeling.estimators.terms import factors_of, logit_probability


@dataclass(frozen=True)
class Training:
    """Matches to learn from, oldest first."""

    features: pd.DataFrame
    player1_won: NDArray
    years_ago: NDArray
    is_own_tour: NDArray

    def latest(self, count: int) -> "Training":
        return self.take(slice(-count, None))

    def take(self, rows: slice | NDArray) -> "Training":
        return Training(self.features.iloc[rows], self.player1_won[rows], self.years_ago[rows], self.is_own_tour[rows])

    def fit_copy(self, estimator: "MatchClassifier", **settings: Any) -> "MatchClassifier":
        """A fitted copy of the estimator, with these settings changed."""
        copy: MatchClassifier = clone(estimator).set_params(**settings)
        return copy.fit(self.features, self.player1_won, self.years_ago, self.is_own_tour)


class MatchClassifier(ClassifierMixin, BaseEstimator):
    """The chance that player 1 wins.

    `X` is a frame of features with one row per match, oldest first; `y` is whether player 1 won.
    A subclass names its `features`, and implements `_fit` and `_probability` on their columns alone.
    If it `reads_players`, `X` holds `player1_id` and `player2_id` too.
    """

    features: Sequence[str]
    learns = True
    learns_from_other_tour = False
    reads_players = False

    def fit(self, X: pd.DataFrame, y: ArrayLike, years_ago: ArrayLike = 0.0, is_own_tour: ArrayLike = True) -> Self:
        self.columns_ = columns_of(self.inputs(), X.columns)
        self.classes_ = np.array([False, True])
        context = np.broadcast_to(years_ago, len(X)), np.broadcast_to(is_own_tour, len(X))
        self._fit(Training(self.declared(X), np.asarray(y, dtype=bool), *context))
        return self

    def predict_proba(self, X: pd.DataFrame) -> NDArray:
        """Shape (matches, 2): the chances of player 2 and of player 1."""
        check_is_fitted(self)
        probability = from_both_sides(self._probability, self.declared(X))
        return np.column_stack([1 - probability, probability])

    def predict(self, X: pd.DataFrame) -> NDArray:
        return self.predict_proba(X)[:, 1] > 0.5

    def inputs(self) -> list[str]:
        """The names of the features that the model reads."""
        return factors_of(self.features)

    def declared(self, X: pd.DataFrame) -> pd.DataFrame:
        """The columns that the fitted model reads."""
        if not self.reads_players:
            return X[self.columns_]
        if not set(PLAYER_COLUMNS) <= set(X.columns):
            raise ModelingError(f"{type(self).__name__} needs the columns {' and '.join(PLAYER_COLUMNS)}.")
        return X[self.columns_ + PLAYER_COLUMNS]

    def coefficient_table(self) -> pd.DataFrame:
        """A linear model's log-odds per unit of each term."""
        if not hasattr(self, "coef_"):
            raise ModelingError("This model is not linear, so it has no coefficients. Try `linear_logit`.")
        return pd.DataFrame({"term": self._term_names(), "coefficient": self.coef_})

    def _term_names(self) -> list[str]:
        return list(self.features)

    def _fit(self, training: Training) -> None:
        """A formula has nothing to learn."""

    def _probability(self, features: pd.DataFrame) -> NDArray:
        raise NotImplementedError


class Logit(MatchClassifier):
    """A model whose `features` are terms, and whose log-odds are those times `coef_`."""

    coef_: NDArray

    def _probability(self, features: pd.DataFrame) -> NDArray:
        return logit_probability(features, self.features, self.coef_)
