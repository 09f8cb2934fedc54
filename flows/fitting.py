"""Fitting a model to a snapshot's rows, and forecasting other rows with it."""

from dataclasses import dataclass, replace
from datetime import date

from sklearn.base import clone

from modeling.estimators.catalogue import Model
from modeling.splits import FEWEST_TRAINING_MATCHES
from warehouse.snapshots import Rows


@dataclass(frozen=True)
class Fit:
    model: Model
    trained_through: date
    training_matches: int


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
    return Fit(replace(model, estimator=estimator), training.matches["known_date"].max().date(), len(training))
