"""The weekly flow: fetch, ingest what changed, build, check, retrain, and promote what is not worse."""

import json
import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from prefect import flow

from courtcast.flows import tasks
from courtcast.flows.builds.building import Inputs
from courtcast.flows.retrains.changes import is_up_to_date, missing_folders, watched_paths
from courtcast.flows.retrains.health import check_health, report_live_record
from courtcast.flows.retrains.retrain_record import note, recording_attempt
from courtcast.serving.model_choice import choose_models, known_models
from courtcast.warehouse import builds
from courtcast.warehouse.database import append, require_file, scalar
from courtcast.warehouse.publishing import Draft, drafting
from courtcast.warehouse.settings import load_settings
from courtcast.warehouse.sources import watching

log = logging.getLogger("courtcast")

_report_live_record = tasks.step("score the last forecasts")(report_live_record)
_check_health = tasks.step("check freshness and drift")(check_health)


@flow(name="courtcast-retrain", flow_run_name=lambda: f"retrain-{date.today()}")
def retrain(
    warehouse: Path,
    paths: Sequence[Path] = (),
    fetch: bool = False,
    tour: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    allow_removals: bool = False,
    unwatch: Sequence[Path] = (),
) -> int | None:
    """Return the run's id, or None if nothing was new. With no paths, those loaded before are looked at again."""
    with recording_attempt(warehouse):
        if unwatch:
            _unwatch(warehouse, unwatch)
        fetched = [tasks.fetch()] if fetch else []
        if is_up_to_date(warehouse, given := Inputs(paths, tour, date_order, encoding, allow_removals), fetched):
            return None
        inputs = replace(given, paths=[*fetched, *(paths or watched_paths(warehouse))])
        with drafting(warehouse) as draft:
            tasks.build_and_check(draft, inputs)
            if missing := missing_folders(watching.watchlist(draft.connection, warehouse)):
                log.warning("%s", missing)
            run_id = None if builds.is_trained(draft.connection) else _refit(draft)
            tasks.publish(draft)
        if run_id is not None:
            note(outcome="published")
            log.info("Published run %d.", run_id)
    return run_id


@tasks.step("unwatch")
def _unwatch(warehouse: Path, paths: Sequence[Path]) -> None:
    require_file(warehouse)
    with drafting(warehouse) as draft:
        watching.settle(draft.connection, draft.published)
        watching.unwatch(draft.connection, paths)
        draft.publish()
    log.info("No longer watching %s. The rows stay.", ", ".join(map(str, paths)))


def _refit(draft: Draft) -> int:
    connection = draft.connection
    # The same models and levels as last time, and any that the settings have gained.
    query = "select arg_max(settings, run_id) from store.runs where command in ('train', 'retrain')"
    last = json.loads(scalar(connection, query) or "{}")
    serving = [name for (name,) in connection.execute("select distinct model from store.models order by 1").fetchall()]
    names = [*last.get("models", ()), *serving, *load_settings().models] if last else []
    models = choose_models([name for name in names if name in known_models()])

    state = tasks.snapshot(draft, last.get("all_levels", False))
    _report_live_record(connection)
    health = _check_health(connection, state, date.today())
    run_id = tasks.train(connection, state, models, is_guarded=True)
    append(connection, "store.health_checks", health.assign(run_id=run_id))
    return run_id
