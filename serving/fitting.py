"""Fitting a model to a snapshot's rows, and forecasting other rows with it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray
from sklearn.base import clone

from courtcast.modeling.estimators.catalogue import Model
from courtcast.modeling.estimators.forecaster import PLAYER_COLUMNS
from courtcast.modeling.splits import FEWEST_TRAINING_MATCHES
from courtcast.warehouse import snapshots
from courtcast.warehouse.snapshots import Dataset, FoldData, Snapshot


@dataclass(frozen=True)
class Fit:
    model: Model
    trained_through: date
    training_matches: int


class FoldReader:
    """Pulls folds with only the columns that these models read. Threads may share one."""

    def __init__(
        self,
        connection: DuckDBPyConnection,
        models: Iterable[Model],
        also: Sequence[str] = (),
        labels: Sequence[str] = (),
    ) -> None:
        """`also` are further features to pull, and `labels` further labels of the training rows."""
        self._connection, self._models, self._also = connection, list(models), also
        self._labels = list(dict.fromkeys([*training_labels(self._models), *labels]))
        self._pull = snapshots.SharedPull(self._columns_among)

    def read(self, snapshot: Snapshot) -> FoldData:
        needs_other_tour = any(model.estimator.learns_from_other_tour for model in self._models)
        with self._connection.cursor() as cursor:
            training = snapshots.training_rows(cursor, snapshot, needs_other_tour, self._pull)
            held_out = snapshots.held_out_rows(cursor, snapshot, self._pull)
        return FoldData(snapshot, training.with_labels(self._labels), held_out)

    def _columns_among(self, stored: list[str]) -> list[str]:
        read = {*self._also, *(column for model in self._models for column in model.columns_read(stored))}
        return [name for name in stored if name in read]


def forecast_rows(model: Model, rows: Dataset) -> NDArray:
    return model.forecast(model.inputs(rows.features, rows.matches))


def training_labels(models: Iterable[Model]) -> list[str]:
    """The columns of `Dataset.matches` that `fit` reads."""
    players = PLAYER_COLUMNS if any(model.reads_players for model in models) else []
    return ["known_date", "played_order", "player1_won", *players]


def fit(model: Model, training: Dataset) -> Fit | None:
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


def forecast_fold(models: Mapping[str, Model], fold: FoldData) -> pd.DataFrame:
    """One row per model and held-out match that it covers."""
    matches = fold.held_out.matches.assign(fold=fold.snapshot.fold)
    forecasts = [
        matches.assign(
            model=name, p_player1=forecast_rows(fitted.model, fold.held_out), trained_through=fitted.trained_through
        )
        for name, model in models.items()
        if (fitted := fit(model, fold.training))
    ]
    return pd.concat(forecasts).dropna(subset="p_player1") if forecasts else matches[:0].assign(model="")


def _gathered(tours: list[Dataset], columns: list[str], order: NDArray) -> pd.DataFrame:
    """These rows of the tours laid end to end. Column by column, since whole frames would be copied three times."""
    gathered = {name: np.concatenate([tour.features[name].to_numpy() for tour in tours])[order] for name in columns}
    return pd.DataFrame(gathered, copy=False)
