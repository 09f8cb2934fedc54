"""Fitting a model to a snapshot's rows, and forecasting other rows with it."""

from dataclasses import dataclass, replace
from datetime import date

import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone

from modeling.estimators.catalogue import Model
from modeling.splits import FEWEST_TRAINING_MATCHES
from warehouse.snapshots import Rows


@dataclass(frozen=True)
class Fit:
    model: Model
    trained_through: date
    training_matches: int


def forecast_rows(model: Model, rows: Rows) -> NDArray:
    return model.forecast(model.inputs(rows.features, rows.matches))


def fit(model: Model, training: Rows) -> Fit | None:
    """None if the rows hold too little of what the model needs."""
    if model.estimator.learns:
        covered = model.covers(training.features)
        training = training if covered.all() else training.where(covered)
        if len(training) < FEWEST_TRAINING_MATCHES or not model.has_inputs(training.features):
            return None
    elif len(training) == 0:
        return None
    last_day = training.matches["known_date"].max()
    features, matches = training.features, training.matches.assign(is_own_tour=True)
    if model.estimator.learns_from_other_tour and (other := training.other_tour):
        is_usable = model.covers(other.features) & (other.matches["known_date"] <= last_day).to_numpy()
        matches = pd.concat([matches, other.matches[is_usable].assign(is_own_tour=False)], ignore_index=True)
        matches = matches.sort_values("played_order", kind="stable")
        features = pd.concat([features, other.features[is_usable]], ignore_index=True).loc[matches.index]
    years_ago = (last_day - matches["known_date"]).dt.days / 365.25
    features = model.inputs(features, matches)
    estimator = clone(model.estimator).fit(features, matches["player1_won"], years_ago, matches["is_own_tour"])
    return Fit(replace(model, estimator=estimator), last_day.date(), len(training))
