"""A classifier that sees every match from the side of the better-ranked player."""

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
from modeling.estimators.inner_folds import match_folds
from modeling.estimators.sides import exchange_players, feature_of

RANK_GAP = "log_rank_diff"


def favourite_first(features: pd.DataFrame) -> tuple[pd.DataFrame, NDArray]:
    """The matches with the better-ranked player as player 1, and which of them were already so."""
    is_first = (features[RANK_GAP] <= 0).to_numpy()
    oriented = np.where(is_first[:, None], features, exchange_players(features))
    return pd.DataFrame(oriented, features.index, features.columns), is_first


class FavouriteFirst(MatchClassifier):
    """Learns whether the favourite wins, from inputs that are imputed and scaled within the training rows.

    A pair of columns stays two inputs, the favourite's and the longshot's. `reciprocals` enter as 1 / value.
    A classifier without probabilities of its own gets them by Platt scaling.
    """

    def __init__(
        self,
        classifier: BaseEstimator,
        features: Sequence[str],
        reciprocals: Sequence[str] = (),
        calibration_folds: int = 5,
    ) -> None:
        self.classifier = classifier
        self.features = features
        self.reciprocals = reciprocals
        self.calibration_folds = calibration_folds

    def _fit(self, training: Training) -> None:
        if RANK_GAP not in training.features:
            raise ModelingError(f"To tell the favourite, the features must include {RANK_GAP}.")
        inputs, is_first = self._oriented(training.features)
        classifier = clone(self.classifier)
        if classifier.get_params().get("random_state", 0) is None:
            classifier.set_params(random_state=0)
        if not hasattr(classifier, "predict_proba"):
            folds = match_folds(len(inputs), self.calibration_folds)
            classifier = CalibratedClassifierCV(classifier, cv=folds, ensemble=False)
        self.pipeline_ = make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler(), classifier)
        try:
            with warnings.catch_warnings():
                # A cap on the iterations is a way to regularise, not a failure.
                warnings.simplefilter("ignore", ConvergenceWarning)
                self.pipeline_.fit(inputs, (training.player1_won == is_first).astype(int))
        except ValueError as error:
            raise ModelingError(f"{type(self.classifier).__name__} could not be fitted: {error}") from error

    def _probability(self, features: pd.DataFrame) -> NDArray:
        inputs, is_first = self._oriented(features)
        favourite_wins = self.pipeline_.predict_proba(inputs)[:, 1]
        return np.where(is_first, favourite_wins, 1 - favourite_wins)

    def _oriented(self, features: pd.DataFrame) -> tuple[NDArray, NDArray]:
        oriented, is_first = favourite_first(features)
        inputs = oriented.to_numpy(np.float64, copy=True)
        is_reciprocal = [feature_of(column) in self.reciprocals for column in oriented.columns]
        inputs[:, is_reciprocal] = 1 / inputs[:, is_reciprocal]
        return inputs, is_first
