"""Fitting a model to a snapshot's rows, and forecasting other rows with it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone

from modeling.estimators.catalogue import Model
from modeling.estimators.forecaster import PLAYER_COLUMNS
from modeling.splits import FEWEST_TRAINING_MATCHES
from warehouse.snapshots import Rows


@dataclass(frozen=True)
class Fit:
    model: Model
    trained_through: date
    training_matches: int


def forecast_rows(model: Model, rows: Rows) -> NDArray:
    return model.forecast(model.inputs(rows.features, rows.matches))


def training_labels(models: Iterable[Model]) -> list[str]:
    """The columns of `Rows.matches` that `fit` reads."""
    players = PLAYER_COLUMNS if any(model.reads_players for model in models) else []
    return ["known_date", "played_order", "player1_won", *players]


def fit(model: Model, training: Rows) -> Fit | None:
    """None if the rows hold too little of what the model needs."""
    learns = model.estimator.learns
    training = training.with_labels(training_labels([model]))
    is_used = model.covers(training.features) if learns else np.ones(len(training), bool)
    count = int(is_used.sum())
    if count < (FEWEST_TRAINING_MATCHES if learns else 1) or (learns and not model.has_inputs(training.features)):
        return None
    last_day = training.matches["known_date"][is_used].max()
    tours, matches = [training], training.matches.assign(is_own_tour=True)
    order = np.flatnonzero(is_used)
    if model.estimator.learns_from_other_tour and (other := training.other_tour):
        is_usable = model.covers(other.features) & (other.matches["known_date"] <= last_day).to_numpy()
        tours, matches = [training, other], pd.concat([matches, other.matches.assign(is_own_tour=False)])
        order = np.flatnonzero(np.concatenate([is_used, is_usable]))
        order = order[np.argsort(matches["played_order"].to_numpy()[order], kind="stable")]
    matches = matches.take(order)
    features = model.inputs(_gathered(tours, model.columns_read(training.features.columns), order), matches)
    years_ago = (last_day - matches["known_date"]).dt.days / 365.25
    estimator = clone(model.estimator).fit(features, matches["player1_won"], years_ago, matches["is_own_tour"])
    return Fit(replace(model, estimator=estimator), last_day.date(), count)


def _gathered(tours: list[Rows], columns: list[str], order: NDArray) -> pd.DataFrame:
    """These rows of the tours laid end to end. Column by column, since whole frames would be copied three times."""
    gathered = {name: np.concatenate([tour.features[name].to_numpy() for tour in tours])[order] for name in columns}
    return pd.DataFrame(gathered, copy=False)
