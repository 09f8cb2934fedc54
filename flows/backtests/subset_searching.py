"""Out-of-sample forecasts of a model under each subset of some features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray
from scipy.special import expit

from courtcast.flows.backtests.backtesting import NothingToBacktestError
from courtcast.flows.backtests.folds import FoldRunner
from courtcast.modeling.errors import ModelingError
from courtcast.modeling.estimators.catalogue import Model
from courtcast.modeling.estimators.forecaster import SMALLEST_PROBABILITY
from courtcast.modeling.estimators.linear_logit import LinearLogit
from courtcast.modeling.estimators.sides import exchange_players
from courtcast.modeling.estimators.terms import term_values
from courtcast.modeling.splits import FEWEST_TRAINING_MATCHES
from courtcast.modeling.subset_search import Subset, rank_forecasts, subset_logits
from courtcast.serving.fitting import FoldReader, fit, forecast_rows, training_labels
from courtcast.serving.model_choice import with_features
from courtcast.warehouse.snapshots import Dataset, FoldData, Snapshot


@dataclass(frozen=True)
class Search:
    model: Model
    subsets: Sequence[Subset]

    def __post_init__(self) -> None:
        if not self.model.estimator.learns:
            raise ModelingError("Only a model that learns has features to search, such as linear_logit.")

    @property
    def features(self) -> list[str]:
        return list(dict.fromkeys(feature for subset in self.subsets for feature in subset))

    @property
    def largest(self) -> Model:
        return with_features(self.model, self.features)


@dataclass(frozen=True)
class Searched:
    """The completed matches of the folds, with a column of forecasts for each subset, named by `subset_name`."""

    player1_won: NDArray
    forecasts: pd.DataFrame

    def ranking(self) -> pd.DataFrame:
        return rank_forecasts(self.player1_won, self.forecasts)


def subset_name(subset: Subset) -> str:
    return ", ".join(subset)


def search_subsets(
    connection: DuckDBPyConnection,
    folds: Sequence[Snapshot],
    searches: Mapping[str, Search],
    runner: FoldRunner,
) -> dict[str, Searched]:
    """Every subset of a search learns from, and is judged on, the matches that its largest model covers."""
    reader = FoldReader(connection, [search.largest for search in searches.values()])
    every = pd.concat(runner.map(partial(_search_fold, searches), reader, folds), ignore_index=True)
    found = {}
    for name, search in searches.items():
        names = [subset_name(subset) for subset in search.subsets]
        forecasts = every[[f"{name}/{subset}" for subset in names]].set_axis(names, axis=1).dropna()
        if forecasts.empty:
            raise NothingToBacktestError(f"Too few matches have {', '.join(search.features)} to search among them.")
        found[name] = Searched(every.loc[forecasts.index, "player1_won"].to_numpy(bool), forecasts)
    return found


def _search_fold(searches: Mapping[str, Search], fold: FoldData) -> pd.DataFrame:
    held_out = fold.held_out.with_labels(training_labels(search.model for search in searches.values()))
    held_out = held_out.where(fold.held_out.matches["is_completed"].to_numpy(bool))
    names = [f"{name}/{subset_name(subset)}" for name, search in searches.items() for subset in search.subsets]
    forecasts = np.vstack([_forecasts(search, fold.training, held_out) for search in searches.values()])
    return pd.DataFrame(forecasts.T, columns=names).assign(player1_won=held_out.matches["player1_won"].to_numpy(bool))


def _forecasts(search: Search, training: Dataset, held_out: Dataset) -> NDArray:
    """Subsets by held-out matches, with NaN where there is no forecast."""
    largest = search.largest
    is_usable, is_covered = largest.covers(training.features), largest.covers(held_out.features)
    training = training if is_usable.all() else training.where(is_usable)
    forecasts = np.full((len(search.subsets), len(held_out)), np.nan)
    if len(training) < FEWEST_TRAINING_MATCHES or not is_covered.any():
        return forecasts
    held_out = held_out if is_covered.all() else held_out.where(is_covered)
    if isinstance(search.model.estimator, LinearLogit):
        forecasts[:, is_covered] = _linear_forecasts(search, search.model.estimator.max_matches, training, held_out)
        return forecasts
    for index, subset in enumerate(search.subsets):
        if fitted := fit(with_features(search.model, subset), training):
            forecasts[index, is_covered] = forecast_rows(fitted.model, held_out)
    return forecasts


def _linear_forecasts(search: Search, max_matches: int, training: Dataset, held_out: Dataset) -> NDArray:
    """What a `LinearLogit` per subset would give, from one batched fit."""
    features = search.features
    is_used = np.array([[feature in subset for feature in features] for subset in search.subsets])
    won = training.matches["player1_won"].to_numpy(bool)[-max_matches:]
    coefficients = subset_logits(term_values(training.features[-max_matches:], features), won, is_used)
    terms = term_values(held_out.features, features)
    mirrored = term_values(exchange_players(held_out.features), features)
    probability = (expit(coefficients @ terms.T) + 1 - expit(coefficients @ mirrored.T)) / 2
    return np.asarray(np.clip(probability, SMALLEST_PROBABILITY, 1 - SMALLEST_PROBABILITY))
