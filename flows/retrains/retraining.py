"""The weekly job: fetch, ingest what changed, build, check, retrain, and promote what is not worse."""

import json
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from flows.builds.building import Inputs, build, fetch_files, load_files, stage_reached
from flows.builds.dbt_build import running_dbt
from flows.settings import load_settings
from warehouse import builds
from warehouse.database import append, reading, require_file, scalar
from warehouse.errors import CourtcastError
from warehouse.publishing import Draft, drafting, fingerprint
from warehouse.sources import watching
from warehouse.sources.ingest import has_changes

log = logging.getLogger("courtcast")

# Runs one named step. A schedule makes each a Prefect task.
StepRunner = Callable[[str, Callable[[], Any]], Any]


@dataclass(frozen=True)
class Retrain:
    """With no paths, the files and folders that were loaded before are looked at again."""

    warehouse: Path
    inputs: Inputs
    fetch: bool = False
    unwatched: Sequence[Path] = ()


def retrain(job: Retrain, step: StepRunner = lambda name, work: work()) -> int | None:
    """Return the run's id, or None if nothing was new."""
    inputs = job.inputs
    if job.unwatched:
        _unwatch(job)
    if job.fetch:
        inputs = replace(inputs, paths=[*inputs.paths, step("fetch", fetch_files)])
    seen = fingerprint(job.warehouse)
    if seen:
        with reading(job.warehouse) as connection:
            if not job.inputs.paths:
                inputs = replace(inputs, paths=[*inputs.paths, *watching.watchlist(connection, job.warehouse).present])
            if _is_up_to_date(connection, job, inputs):
                return None
    with drafting(job.warehouse) as draft, running_dbt(draft) as dbt:
        if inputs.paths:
            dbt.start()
        # Another retrain may have done the work while this one waited for the lock.
        if fingerprint(job.warehouse) != seen and _is_up_to_date(draft.connection, job, inputs):
            return None
        report = step("ingest", lambda: load_files(draft, inputs)) if inputs.paths else None
        if missing := _missing_folders(watching.watchlist(draft.connection, job.warehouse)):
            log.warning("%s", missing)
        step("build and gate", lambda: build(dbt, report))
        run_id: int | None = None if builds.is_trained(draft.connection) else _refit(draft, step)
        step("publish", draft.publish)
    from flows.report import refresh_report

    if page := refresh_report(job.warehouse):
        log.info("The report is %s", page.absolute())
    return run_id


def _is_up_to_date(connection: DuckDBPyConnection, job: Retrain, inputs: Inputs) -> bool:
    watched = watching.watchlist(connection, job.warehouse)
    options = (inputs.tour, inputs.date_order, load_settings().columns, inputs.encoding, watched.register)
    if stage_reached(connection) != "all" or not builds.is_trained(connection):
        return False
    if inputs.paths and has_changes(connection, inputs.paths, *options):
        return False
    if missing := _missing_folders(watched):
        if not job.inputs.paths:
            raise CourtcastError(missing)
        log.warning("%s", missing)
    else:
        log.info("Nothing is new.")
    return True


def _missing_folders(watched: watching.Watchlist) -> str | None:
    folders = ", ".join(map(str, watched.missing_folders))
    return f"A watched folder is missing: {folders}. {watching.MISSING_ADVICE}" if folders else None


def _unwatch(job: Retrain) -> None:
    require_file(job.warehouse)
    with drafting(job.warehouse) as draft:
        watching.settle(draft.connection, draft.published)
        watching.unwatch(draft.connection, job.unwatched)
        draft.publish()
    log.info("No longer watching %s. The rows stay.", ", ".join(map(str, job.unwatched)))


def _refit(draft: Draft, step: StepRunner) -> int:
    from flows.models.model_choice import choose_models, known_models
    from flows.models.training import train
    from flows.retrains.health import check_health, report_live_record
    from warehouse import feature_states

    connection = draft.connection
    # The same models and levels as last time, and any that the settings have gained.
    query = "select arg_max(settings, run_id) from store.runs where command in ('train', 'retrain')"
    last = json.loads(scalar(connection, query) or "{}")
    serving = [name for (name,) in connection.execute("select distinct model from store.models order by 1").fetchall()]
    names = [*last.get("models", ()), *serving, *load_settings().models] if last else []
    models = choose_models([name for name in names if name in known_models()])
    scopes = feature_states.scopes(connection, last.get("all_levels", False))
    state = step("snapshot", lambda: feature_states.take_state(connection, scopes))
    step("score the last forecasts", lambda: report_live_record(connection))
    health = step("check freshness and drift", lambda: check_health(connection, state, date.today()))
    run_id: int = step("retrain and promote", lambda: train(connection, state, models, is_guarded=True))
    append(connection, "store.health_checks", health.assign(run_id=run_id))
    return run_id
