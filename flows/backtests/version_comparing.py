"""Whether a feature's current version forecasts better than an earlier one, with all else the same."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.flows.backtests.backtesting import BacktestPlan, fold_snapshots
from courtcast.flows.backtests.folds import FoldRunner
from courtcast.modeling import leaderboard
from courtcast.modeling.estimators.catalogue import Model
from courtcast.modeling.estimators.sides import columns_of, feature_of
from courtcast.modeling.estimators.terms import factors_of
from courtcast.serving.fitting import FoldReader, forecast_fold
from courtcast.serving.model_choice import with_features
from courtcast.warehouse import feature_versions, runs, snapshots
from courtcast.warehouse.database import append
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.feature_states import FeatureState, stored_names
from courtcast.warehouse.snapshots import Dataset, FoldData

log = logging.getLogger("courtcast")


@dataclass(frozen=True)
class OldVersion:
    """`values` has its columns by match id and player 1, as a run stored them."""

    version: str
    values: pd.DataFrame

    def beside(self, rows: Dataset) -> tuple[Dataset, Dataset]:
        """The rows that both versions have: as they are, and with the old values."""
        keys = pd.MultiIndex.from_frame(rows.matches[["match_id", "player1_id"]])
        is_shared = keys.isin(self.values.index)
        new = rows.where(is_shared)
        columns = self.values.columns.intersection(rows.features.columns)
        old_values = self.values.loc[keys[is_shared], columns].reset_index(drop=True)
        old = replace(new, features=new.features.assign(**old_values))
        if rows.other_tour is None:
            return new, old
        other_new, other_old = self.beside(rows.other_tour)
        return replace(new, other_tour=other_new), replace(old, other_tour=other_old)


def compare_versions(
    connection: DuckDBPyConnection,
    state: FeatureState,
    feature: str,
    against: str | None,
    models: Mapping[str, Model],
    plan: BacktestPlan,
    runner: FoldRunner,
) -> int:
    """Store the paired gaps, each of `model@new` against `model@old`, and return the run's id."""
    feature, names = feature_of(feature), stored_names(connection, state.state_id)
    columns = columns_of([feature], names)
    version, old_version, old_state = feature_versions.earlier_state(connection, columns[0], against)
    columns += [name for name in [f"{feature}_diff"] if name in names and name in stored_names(connection, old_state)]
    old = OldVersion(old_version, snapshots.stored_values(connection, old_state, columns))
    readers = {
        name: model
        if feature in factors_of(model.estimator.features)
        else with_features(model, [*model.estimator.features, feature])
        for name, model in models.items()
        if model.estimator.learns
    }
    if not readers:
        raise CourtcastError("A feature can be compared only in a model that learns, such as logistic or xgboost.")
    folds = fold_snapshots(connection, state, plan)
    log.info("Comparing version %s of %s with %s, in %d folds", version, feature, old.version, len(folds))
    reader = FoldReader(connection, readers.values(), labels=["match_id", "player1_id"])
    forecasts = pd.concat(runner.map(partial(_forecast_with_both, readers, old), reader, folds))
    if forecasts.empty:
        raise CourtcastError(f"Version {old.version} was stored for too few of these matches.")

    settings = {"feature": feature, "version": version, "against": old.version, "models": list(readers)}
    run = runs.start_run(connection, "compare", plan.split, state.feature_version, settings)
    if plan.is_pooled:
        forecasts["tour"] = snapshots.BOTH_TOURS
    completed = forecasts[forecasts["is_completed"]]
    # Of six separate comparisons, one is often clear by chance. So the verdict is that of the models' mean forecast.
    mean = completed.groupby("match_id", as_index=False).agg(
        {"p_player1": "mean", "p_old": "mean", **dict.fromkeys(["player1_won", *leaderboard.SLICES], "first")}
    )
    for (tour, name), rows in pd.concat([completed, mean.assign(tour="all", model="mean")]).groupby(["tour", "model"]):
        rows = rows.set_index("match_id")
        new, earlier = rows["p_player1"].to_frame(f"{name}@{version}"), rows["p_old"].to_frame(f"{name}@{old.version}")
        gaps = leaderboard.gaps(rows, new, earlier)
        append(connection, "store.comparisons", gaps.assign(run_id=run.run_id, tour=str(tour)))
    return run.run_id


def _forecast_with_both(models: Mapping[str, Model], old: OldVersion, fold: FoldData) -> pd.DataFrame:
    new, earlier = (
        forecast_fold(models, FoldData(fold.snapshot, training, held_out))
        for training, held_out in zip(old.beside(fold.training), old.beside(fold.held_out), strict=True)
    )
    earlier = earlier.reindex(columns=["model", "match_id", "p_player1"]).rename(columns={"p_player1": "p_old"})
    return new.merge(earlier)
