"""Choosing a model's settings inside its training window."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.model_selection import ParameterGrid

from modeling.estimators.base import MatchClassifier, Training
from modeling.estimators.inner_folds import match_folds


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
        candidates = list(ParameterGrid(dict(self.grid)))
        self.losses_ = np.array([self._validated_loss(recent, settings) for settings in candidates])
        self.best_params_ = candidates[self.losses_.argmin()]
        self.estimator_ = training.teach(self.estimator, features=self.features, **self.best_params_)

    def _validated_loss(self, training: Training, settings: Mapping[str, Any]) -> float:
        settings = {**settings, **(self.while_tuning or {}), "features": self.features}
        losses = []
        for learned, scored in match_folds(len(training.features), self.inner_folds):
            chances = (
                training.take(learned).teach(self.estimator, **settings).predict_proba(training.features.iloc[scored])
            )
            losses.append(-np.log(np.where(training.player1_won[scored], chances[:, 1], chances[:, 0])))
        return float(np.concatenate(losses).mean())

    def _probability(self, features: pd.DataFrame) -> NDArray:
        return self.estimator_._probability(features)
