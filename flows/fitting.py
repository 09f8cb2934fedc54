"""Fitting a model to a snapshot's rows, and forecasting other rows with it."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone

from modeling.estimators.base import MatchClassifier
from modeling.estimators.catalogue import Model
from modeling.splits import FEWEST_TRAINING_MATCHES
from warehouse.snapshots import Rows


@dataclass(frozen=True)
class Fit:
    model: Model
    estimator: MatchClassifier
    trained_through: date
    training_matches: int

    def forecast(self, features: pd.DataFrame) -> NDArray:
        """The chance that player 1 wins, or NaN where the model lacks an input that it needs."""
        covered = self.model.covers(features)
        probability = np.full(len(features), np.nan)
        if covered.any():
            probability[covered] = self.estimator.predict_proba(features[covered])[:, 1]
        return probability


def fit(model: Model, training: Rows) -> Fit | None:
    """None if the rows hold too little of what the model needs."""
    if model.estimator.learns:
        covered = model.covers(training.features)
        training = training if covered.all() else training.where(covered)
        if len(training) < FEWEST_TRAINING_MATCHES or not model.has_inputs(training.features):
            return None
    elif len(training) == 0:
        return None
    estimator = clone(model.estimator).fit(training.features, training.matches["player1_won"])
    return Fit(model, estimator, training.matches["known_date"].max().date(), len(training))
