"""A classifier that sees every match from the side of the better-ranked player."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.estimators.base import MatchClassifier, Training
from courtcast.modeling.estimators.inner_folds import match_folds
from courtcast.modeling.estimators.pipelines import fitted_pipeline
from courtcast.modeling.estimators.sides import exchange_players, feature_of

RANK_GAP = "log_rank_diff"


def favourite_first(features: pd.DataFrame) -> tuple[pd.DataFrame, NDArray]:
    """The matches with the better-ranked player as player 1, and which of them were already so."""
    is_first = (features[RANK_GAP] <= 0).to_numpy()
    oriented = np.where(is_first[:, None], features, exchange_players(features))
    return pd.DataFrame(oriented, features.index, features.columns), is_first


class FavouriteFirst(MatchClassifier):
    """Learns whether the favourite wins.

    A pair of columns stays two inputs, the favourite's and the longshot's. `reciprocals` enter as 1 / value.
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
        won = training.player1_won == is_first
        self.pipeline_ = fitted_pipeline(
            self.classifier, inputs, won, lambda: match_folds(len(won), self.calibration_folds)
        )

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
