"""Any scikit-learn classifier as a match model."""

import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from modeling.errors import ModelingError
from modeling.estimators.base import MatchClassifier, Training
from modeling.estimators.inner_folds import mirrored_folds
from modeling.estimators.sides import exchange_players, opposed_and_shared


class AnyClassifier(MatchClassifier):
    """Fits `classifier` to each match and its mirror image, imputed and scaled within the training rows.

    A classifier without probabilities of its own gets them by Platt scaling.
    """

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
        classifier = clone(self.classifier)
        if classifier.get_params().get("random_state", 0) is None:
            classifier.set_params(random_state=0)
        if not hasattr(classifier, "predict_proba"):
            folds = mirrored_folds(len(recent), self.calibration_folds)
            classifier = CalibratedClassifierCV(classifier, cv=folds, ensemble=False)
        # Interleaved, so that any inner validation keeps a match beside its mirror image.
        inputs = np.stack([opposed_and_shared(recent), opposed_and_shared(exchange_players(recent))], axis=1)
        self.pipeline_ = make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler(), classifier)
        try:
            with warnings.catch_warnings():
                # A cap on the iterations is a way to regularise, not a failure.
                warnings.simplefilter("ignore", ConvergenceWarning)
                self.pipeline_.fit(
                    inputs.reshape(2 * len(recent), -1).astype(np.float64),
                    np.column_stack([won, ~won]).ravel().astype(int),
                )
        except ValueError as error:
            raise ModelingError(f"{type(self.classifier).__name__} could not be fitted: {error}") from error

    def _probability(self, features: pd.DataFrame) -> NDArray:
        return np.asarray(
            self.pipeline_.predict_proba(opposed_and_shared(features).astype(np.float64))[:, 1], np.float64
        )
