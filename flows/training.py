"""Fitting models on all history, and deciding which of them serve."""

import logging
from collections.abc import Mapping
from datetime import timedelta

from duckdb import DuckDBPyConnection
from threadpoolctl import threadpool_limits

from flows.fitting import fit
from flows.promotion import Verdict, judge
from modeling.estimators.catalogue import Model
from modeling.estimators.persistence import to_bytes
from warehouse import runs, snapshots
from warehouse.feature_versions import inputs_version
from warehouse.fitted_models import FittedModel, promoted_models, save_model
from warehouse.snapshots import State

log = logging.getLogger("courtcast")


def train(connection: DuckDBPyConnection, state: State, models: Mapping[str, Model], is_guarded: bool = False) -> int:
    """Return the run's id. If `is_guarded`, a model replaces the serving one only if it is not worse."""
    settings = {"models": list(models), "all_levels": not any(scope.is_top_level_only for scope in state.scopes)}
    run = runs.start_run(connection, "retrain" if is_guarded else "train", None, state.feature_version, settings)
    for scope in state.scopes:
        snapshot = snapshots.whole_history(connection, state, scope)
        snapshots.record(connection, [snapshot])
        training = snapshots.training_rows(connection, snapshot)
        serving = promoted_models(connection, scope.tour)
        for name, model in models.items():
            with threadpool_limits(1):
                if (fitted := fit(model, training)) is None:
                    continue
                verdict = (
                    judge(connection, fitted.model, serving.get(name), training)
                    if is_guarded
                    else Verdict(True, "trained on request")
                )
            if not verdict.is_promoted:
                log.warning("The new %s `%s` was not promoted: %s", scope.tour, name, verdict.reason)
            linear_form = fitted.model.linear_form() if verdict.is_promoted else None
            columns = fitted.model.estimator.columns_
            record = FittedModel(
                run_id=run.run_id,
                model=name,
                tour=scope.tour,
                snapshot_id=snapshot.snapshot_id,
                trained_through=fitted.trained_through,
                training_matches=fitted.training_matches,
                feature_version=state.feature_version,
                features=columns,
                inputs_version=inputs_version(connection, columns),
                is_promoted=verdict.is_promoted,
                verdict=verdict.reason,
                artifact=to_bytes(fitted.model) if verdict.is_promoted else None,
                linear_form=linear_form.to_json() if linear_form else None,
                required_column=fitted.model.required_column,
            )
            save_model(connection, record)
        log.info("Trained the %s models through %s", scope.tour, snapshot.cutoff - timedelta(days=1))
    return run.run_id
