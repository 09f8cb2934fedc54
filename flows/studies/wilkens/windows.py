"""What is measured in one window of three seasons and the next, always from the favourite's side."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.flows.studies.wilkens.design import INPUTS, NETWORK
from courtcast.modeling.estimators.catalogue import Model
from courtcast.modeling.estimators.favourite_first import favourite_first
from courtcast.modeling.metrics import accuracy, auc, log_loss
from courtcast.serving.fitting import fit
from courtcast.warehouse.snapshots import Dataset, FoldData

ORIENTING_COLUMNS = ("player1_market_probability", "player2_market_probability", *INPUTS["rank"])
_SHUFFLES = 2
_SHUFFLED_MEASURES = {"log_loss": log_loss, "accuracy": accuracy, "auc": auc}
# Partial dependence is drawn over the odds that nearly every match has.
_GRIDS = {
    "favourite's odds": np.linspace(1.05, 3.5, 15),
    "longshot's odds": np.linspace(1.3, 12, 15),
    "favourite's spread": np.linspace(0, 0.4, 15),
    "longshot's spread": np.linspace(0, 4, 15),
}


def examine(models: Mapping[str, Model], fold: FoldData) -> pd.DataFrame:
    """Rows of four `kind`s: forecasts for `calibration` and `prediction`, `shuffle` effects, and `dependence`."""
    training, held_out = fold.training, fold.held_out.where(fold.held_out.matches["is_completed"].to_numpy())
    parts = []
    for name, model in models.items():
        if fitted := fit(model, training):
            parts += [part.assign(model=name) for part in _examine_model(name, fitted.model, training, held_out)]
    return pd.concat(parts, ignore_index=True).assign(fold=fold.snapshot.fold)


def _examine_model(name: str, model: Model, training: Dataset, held_out: Dataset) -> Iterator[pd.DataFrame]:
    for kind, rows in (("calibration", training), ("prediction", held_out)):
        features, won = _oriented(model, rows)
        yield pd.DataFrame({"kind": kind, "won": won.astype(float), "p": model.forecast(features)})
    features, won = _oriented(model, training)
    if model.estimator.learns:
        yield _shuffle_effects(model, features, won).assign(kind="shuffle")
    if name == NETWORK:
        yield _partial_dependence(model, features).assign(kind="dependence")


def _oriented(model: Model, rows: Dataset) -> tuple[pd.DataFrame, NDArray]:
    columns = dict.fromkeys([*model.estimator.columns_, *ORIENTING_COLUMNS])
    features, is_first = favourite_first(rows.features[list(columns)])
    return features, rows.matches["player1_won"].to_numpy(bool) == is_first


def _shuffle_effects(model: Model, features: pd.DataFrame, won: NDArray) -> pd.DataFrame:
    """How each measure changes when an input is shuffled. Unlike in `explain`, each side's odds move alone."""

    def scores(inputs: pd.DataFrame) -> NDArray:
        p = model.forecast(inputs)
        return np.array([measure(won, p) for measure in _SHUFFLED_MEASURES.values()])

    def shuffled(columns: list[str], order: NDArray) -> pd.DataFrame:
        return features.assign(**{column: features[column].to_numpy()[order] for column in columns})

    generator = np.random.default_rng(0)
    orders = [generator.permutation(len(won)) for _ in range(_SHUFFLES)]
    means = [np.mean([scores(shuffled(columns, order)) for order in orders], axis=0) for columns in INPUTS.values()]
    return pd.DataFrame(means - scores(features), columns=list(_SHUFFLED_MEASURES)).assign(input=list(INPUTS))


def _partial_dependence(model: Model, features: pd.DataFrame) -> pd.DataFrame:
    sample = features.sample(min(len(features), 1000), random_state=0)
    return pd.DataFrame(
        {"input": name, "value": value, "p": model.forecast(sample.assign(**{INPUTS[name][0]: value})).mean()}
        for name, grid in _GRIDS.items()
        for value in grid
    )
