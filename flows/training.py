"""Fitting models on all history, and storing them."""

import logging
from collections.abc import Mapping
from datetime import timedelta

from duckdb import DuckDBPyConnection
from threadpoolctl import threadpool_limits

from flows.fitting import fit
from modeling.estimators.catalogue import Model
from modeling.estimators.persistence import to_bytes
from warehouse import runs, snapshots
from warehouse.fitted_models import FittedModel, save_model
from warehouse.snapshots import Snapshot, State

log = logging.getLogger("courtcast")


def train(connection: DuckDBPyConnection, state: State, models: Mapping[str, Model]) -> int:
    """Return the run's id."""
    run = runs.start_run(connection, "train", None, state.feature_version, {"models": list(models)})
    for scope in state.scopes:
        last_day = snapshots.calendar(connection, state.state_id, scope)["known_date"].max().date()
        cutoff = last_day + timedelta(days=1)
        snapshot = Snapshot(state.state_id, scope.tour, scope.is_top_level_only, "live", "all", cutoff, None)
        snapshots.record(connection, [snapshot])
        training = snapshots.training_rows(connection, snapshot)
        for name, model in models.items():
            with threadpool_limits(1):
                fitted = fit(model, training)
            if fitted is not None:
                save_model(
                    connection,
                    FittedModel(
                        run_id=run.run_id,
                        model=name,
                        tour=scope.tour,
                        snapshot_id=snapshot.snapshot_id,
                        trained_through=fitted.trained_through,
                        training_matches=fitted.training_matches,
                        feature_version=state.feature_version,
                        features=fitted.estimator.columns_,
                        is_promoted=True,
                        verdict="trained on request",
                        artifact=to_bytes(fitted.estimator),
                    ),
                )
        log.info("Trained the %s models through %s", scope.tour, last_day)
    return run.run_id
