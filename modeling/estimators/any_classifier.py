"""Any scikit-learn classifier as a match model."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator

from courtcast.modeling.estimators.base import MatchClassifier, Training
from courtcast.modeling.estimators.inner_folds import mirrored_folds
from courtcast.modeling.estimators.pipelines import fitted_pipeline
from courtcast.modeling.estimators.sides import exchange_players, opposed_and_shared


class AnyClassifier(MatchClassifier):
    """Fits `classifier` to each match and its mirror image."""

    def __init__(
        self, classifier: BaseEstimator, features: Sequence[str], max_matches: int = 20_000, calibration_folds: int = 5
    ) -> None:
        self.classifier = classifier
        self.features = features
        self.max_matches = max_matches
        self.calibration_folds = calibration_folds

    def _fit(self, training: Training) -> None:
        latest = training.latest(self.max_matches)
        recent, won = latest.features, latest.player1_won
        # Interleaved, so that any inner validation keeps a match beside its mirror image.
        inputs = np.stack([opposed_and_shared(recent), opposed_and_shared(exchange_players(recent))], axis=1)
        self.pipeline_ = fitted_pipeline(
            self.classifier,
            inputs.reshape(2 * len(recent), -1).astype(np.float64),
            np.column_stack([won, ~won]).ravel(),
            lambda: mirrored_folds(len(recent), self.calibration_folds),
        )

    def _probability(self, features: pd.DataFrame) -> NDArray:
        return np.asarray(
            self.pipeline_.predict_proba(opposed_and_shared(features).astype(np.float64))[:, 1], np.float64
        )
