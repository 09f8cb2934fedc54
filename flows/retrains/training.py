"""Fitting models on all history, and deciding which of them serve."""

import logging
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from duckdb import DuckDBPyConnection
from threadpoolctl import threadpool_limits

from courtcast.flows.retrains.promotion import Verdict, judge
from courtcast.modeling.estimators.catalogue import Model
from courtcast.modeling.estimators.persistence import to_bytes
from courtcast.serving.fitting import fit
from courtcast.warehouse import runs, snapshots
from courtcast.warehouse.feature_states import FeatureState
from courtcast.warehouse.feature_versions import inputs_version
from courtcast.warehouse.fitted_models import FittedModel, promoted_models, save_model
from courtcast.warehouse.snapshots import Snapshot

log = logging.getLogger("courtcast")


def train_models(
    connection: DuckDBPyConnection, state: FeatureState, models: Mapping[str, Model], is_guarded: bool = False
) -> int:
    """Return the run's id. If `is_guarded`, a model replaces the serving one only if it is not worse."""
    settings = {"models": list(models), "all_levels": not any(scope.is_top_level_only for scope in state.scopes)}
    run = runs.start_run(connection, "retrain" if is_guarded else "train", None, state.feature_version, settings)
    histories = [snapshots.whole_history(connection, state, scope) for scope in state.scopes]
    snapshots.record(connection, histories)

    def fit_tour(snapshot: Snapshot) -> list[FittedModel]:
        with connection.cursor() as cursor:
            return list(_fit_each(cursor, run, snapshot, models, is_guarded))

    # The tours are fitted side by side, and single-threaded sums come out the same every time.
    with threadpool_limits(1), ThreadPoolExecutor(len(histories)) as pool:
        fitted_by_tour = list(pool.map(fit_tour, histories))
    for snapshot, records in zip(histories, fitted_by_tour, strict=True):
        for record in records:
            if not record.is_promoted:
                log.warning("The new %s `%s` was not promoted: %s", record.tour, record.model, record.verdict)
            save_model(connection, record)
        log.info("Trained the %s models through %s", snapshot.tour, snapshot.cutoff - timedelta(days=1))
    return run.run_id


def _fit_each(
    connection: DuckDBPyConnection, run: runs.Run, snapshot: Snapshot, models: Mapping[str, Model], is_guarded: bool
) -> Iterator[FittedModel]:
    training = snapshots.training_rows(connection, snapshot)
    serving = promoted_models(connection, snapshot.tour)
    for name, model in models.items():
        if (fitted := fit(model, training)) is None:
            continue
        verdict = Verdict(True, "trained on request")
        if is_guarded:
            verdict = judge(connection, fitted.model, serving.get(name), training)
        linear_form = fitted.model.linear_form() if verdict.is_promoted else None
        columns = fitted.model.estimator.columns_
        yield FittedModel(
            run_id=run.run_id,
            model=name,
            tour=snapshot.tour,
            snapshot_id=snapshot.snapshot_id,
            trained_through=fitted.trained_through,
            training_matches=fitted.training_matches,
            feature_version=str(run.feature_version),
            features=columns,
            inputs_version=inputs_version(connection, columns),
            is_promoted=verdict.is_promoted,
            verdict=verdict.reason,
            artifact=to_bytes(fitted.model) if verdict.is_promoted else None,
            linear_form=linear_form.to_json() if linear_form else None,
            required_column=fitted.model.required_column,
        )
