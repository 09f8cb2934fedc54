"""Choosing a model's settings inside its training window."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV

from courtcast.modeling.estimators.base import MatchClassifier, Training
from courtcast.modeling.estimators.inner_folds import match_folds


class Tuned(MatchClassifier):
    """`estimator` with the settings from `grid` that have the least cross-validated log-loss.

    The folds divide matches, so mirror images, imputation and scaling all stay inside a fold. To save time the
    search reads only the latest `tuning_matches`, and applies `while_tuning`, such as a smaller forest.
    """

    def __init__(
        self,
        estimator: MatchClassifier,
        features: Sequence[str],
        grid: Mapping[str, Sequence[Any]],
        while_tuning: Mapping[str, Any] | None = None,
        inner_folds: int = 5,
        tuning_matches: int = 4000,
    ) -> None:
        self.estimator = estimator
        self.features = features
        self.grid = grid
        self.while_tuning = while_tuning
        self.inner_folds = inner_folds
        self.tuning_matches = tuning_matches

    def _fit(self, training: Training) -> None:
        recent = training.latest(self.tuning_matches)
        search = GridSearchCV(
            clone(self.estimator).set_params(features=self.features, **(self.while_tuning or {})),
            dict(self.grid),
            scoring=_log_likelihood,
            cv=match_folds(len(recent.features), self.inner_folds),
            refit=False,
            error_score="raise",
        ).fit(recent.features, recent.player1_won, years_ago=recent.years_ago, is_own_tour=recent.is_own_tour)
        self.losses_ = -search.cv_results_["mean_test_score"] * search.n_splits_ / len(recent.features)
        self.best_params_ = search.best_params_
        self.estimator_ = training.fit_copy(self.estimator, features=self.features, **self.best_params_)

    def _probability(self, features: pd.DataFrame) -> NDArray:
        return self.estimator_._probability(features)


def _log_likelihood(estimator: MatchClassifier, features: pd.DataFrame, player1_won: NDArray) -> float:
    """A sum, so that every match counts the same whatever the size of its fold."""
    return -float(log_loss(player1_won, estimator.predict_proba(features), normalize=False, labels=[False, True]))
