"""The steps from files to audited features."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from importlib import import_module
from pathlib import Path

from duckdb import DuckDBPyConnection

from flows.builds.dbt_build import (
    AFTER_CORE,
    AFTER_LINKING,
    CORE,
    EVERYTHING,
    LINKING,
    REFRESH,
    TO_CORE,
    Dbt,
    running_dbt,
)
from flows.builds.dbt_project_files import own_feature_groups, project_hash
from flows.settings import load_settings
from flows.summaries import rejections
from warehouse import builds, refreshes
from warehouse.errors import CourtcastError
from warehouse.publishing import Draft
from warehouse.sources import watching
from warehouse.sources.ingest import ingest
from warehouse.sources.report import IngestReport

log = logging.getLogger("courtcast")


@dataclass(frozen=True)
class Inputs:
    """Files or folders to load. `tour`, `date_order` and `encoding` settle what the files leave open."""

    paths: Sequence[Path] = ()
    tour: str | None = None
    date_order: str | None = None
    encoding: str | None = None
    allows_removals: bool = False


def fetch_files() -> Path:
    """Bring the data folder up to date, and return it."""
    from flows.fetch.mirror import fetch

    settings = load_settings().fetch
    fetch(settings)
    return Path(settings.folder)


def load_files(draft: Draft, inputs: Inputs, drops_carried: bool = False) -> IngestReport:
    log.info("Reading files")
    has_moved = watching.settle(draft.connection, draft.published)
    report = ingest(
        draft.connection,
        inputs.paths,
        inputs.tour,
        inputs.date_order,
        load_settings().columns,
        drops_carried,
        inputs.encoding,
        inputs.allows_removals,
    )
    if report.changed:
        # Arrow keeps the memory of the files that it has read, which dbt needs next.
        import_module("pyarrow").default_memory_pool().release_unused()
    if watching.watch(draft.connection, inputs.paths) or has_moved:
        report = replace(report, register_changed=True)
    for path, reason in report.skipped:
        log.info("Skipped %s: %s", path, reason)
    for note in (*report.notes, report.removal_note):
        log.info("%s", note)
    return report


def require_results(draft: Draft) -> None:
    if not builds.has_results(draft.connection):
        raise CourtcastError(
            f"No match results are loaded into {draft.published}. Run `courtcast run PATH` on your files, "
            "or try `courtcast run --demo`."
        )


def link(dbt: Dbt, report: IngestReport) -> None:
    """Go just far enough to know what became of each row."""
    if stage_reached(dbt.draft.connection) not in ("linking", "all"):
        log.info("Linking matches")
        dbt.build(LINKING)
    _report_rejections(dbt.draft, report)


def build(dbt: Dbt, report: IngestReport | None = None, force: bool = False) -> bool:
    """Bring the features up to date and through the gate. Return whether there was anything to do."""
    draft = dbt.draft
    require_results(draft)
    stage = None if force else stage_reached(draft.connection)
    if stage != "all":
        log.info("Building with dbt")
        _build_models(dbt, stage == "linking", not force and refreshes.can_refresh(draft.connection, dbt.project_hash))
        if report is not None:
            _report_rejections(draft, report)
    dbt.stop()
    if (last := builds.last_build(draft.connection)) and last.has_passed_gate:
        return False
    _pass_gate(draft)
    return True


def ensure_built(draft: Draft) -> None:
    with running_dbt(draft) as dbt:
        build(dbt)


def _build_models(dbt: Dbt, is_linked: bool, can_refresh: bool) -> None:
    first = (CORE if is_linked else TO_CORE) if can_refresh else (AFTER_LINKING if is_linked else EVERYTHING)
    dbt.build(first, meanwhile=lambda: import_module("expectations.gate"))
    refreshes.hash_core(dbt.draft.connection)
    if can_refresh:
        if moment := refreshes.first_changed_moment(dbt.draft.connection):
            log.info("Refreshing the features from %s on", date(1900, 1, 1) + timedelta(days=moment // 100))
        dbt.build(REFRESH if moment else AFTER_CORE, moment)
    refreshes.keep_hashes(dbt.draft.connection)


def stage_reached(connection: DuckDBPyConnection) -> str | None:
    last = builds.last_build(connection)
    if last is None or not last.has_current_files:
        return None
    # A plain `dbt build` is respected, unless it has left out the user's own features.
    is_current = last.project_hash == project_hash() if last.project_hash else not own_feature_groups()
    return last.stage if is_current else None


def _report_rejections(draft: Draft, report: IngestReport) -> None:
    given = [file for file in report.files if file.layout.endswith("_matches") and file.outcome != "unchanged"]
    labels = [file.label for file in given if file.outcome != "copy"]
    rejected_count, examples = rejections(draft.connection, labels)
    # A new season's first row may be a bad one, which must not stop a schedule.
    is_routine = len(given) < len(report.files) or any(file.outcome == "replaced" for file in given)
    is_minor = all(file.rows < 5 if file.outcome == "replaced" else not file.is_named for file in given)
    if rejected_count and rejected_count == sum(file.rows for file in given) and not (is_routine and is_minor):
        raise CourtcastError("\n".join(["No row is a usable match, so nothing was loaded.", *examples]))
    for line in examples:
        log.info("%s", line)


def _pass_gate(draft: Draft) -> None:
    from expectations.gate import check_inputs
    from warehouse.runs import write_gate_results

    log.info("Checking expectations")
    report = check_inputs(draft.connection)
    report.raise_on_failure()
    write_gate_results(draft.connection, report.results)
    builds.mark_gate_passed(draft.connection)
