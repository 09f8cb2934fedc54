"""The steps from files to audited features."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path

from duckdb import DuckDBPyConnection

from courtcast import expectations
from courtcast.expectations.report import GateReport
from courtcast.flows.builds import typed_files
from courtcast.flows.builds.dbt_build import (
    AFTER_CORE,
    AFTER_LINKING,
    CHECKS,
    CORE,
    EVERYTHING,
    LINKING,
    OWN_FEATURES,
    OWN_TABLES,
    PRICES,
    REFRESH,
    TO_CORE,
    Dbt,
    definitions_hash,
    running_dbt,
)
from courtcast.flows.builds.dbt_project_files import checks_hash, own_feature_groups, own_files, shipped_hash
from courtcast.flows.builds.outside_tables import loading_tables
from courtcast.warehouse import builds, refreshes
from courtcast.warehouse.database import has_table
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.feature_versions import record_version
from courtcast.warehouse.outside.declarations import declared_tables, tables_hash
from courtcast.warehouse.publishing import Draft
from courtcast.warehouse.settings import load_settings
from courtcast.warehouse.sources import watching
from courtcast.warehouse.sources.ingest import ingest
from courtcast.warehouse.sources.rejections import rejections
from courtcast.warehouse.sources.report import IngestReport

log = logging.getLogger("courtcast")


@dataclass(frozen=True)
class Inputs:
    """Files or folders to load. `tour`, `date_order` and `encoding` settle what the files leave open."""

    paths: Sequence[Path] = ()
    tour: str | None = None
    date_order: str | None = None
    encoding: str | None = None
    allow_removals: bool = False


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
        inputs.allow_removals,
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
    if report.changed:
        has_new_bets = any(file.source == "bets" and file.outcome in ("new", "replaced") for file in report.files)
        typed_files.read_typed_files(draft.connection, has_new_bets)
    return report


def require_results(draft: Draft) -> None:
    if not builds.has_results(draft.connection):
        raise CourtcastError(
            f"No match results are loaded into {draft.published}. Run `courtcast run PATH` on your files, "
            "or try `courtcast run --demo`."
        )


def link(dbt: Dbt, report: IngestReport) -> None:
    """Go just far enough to know what became of each row."""
    typed_files.read_before_linking(dbt)
    if stage_reached(dbt.draft.connection) not in ("linking", "all"):
        log.info("Linking matches")
        dbt.build(LINKING)
    _report_rejections(dbt.draft, report)


def ensure_linked(draft: Draft) -> None:
    """Linking notes when each result arrived, which stored forecasts need and a file's next version would hide."""
    if not ((last := builds.last_build(draft.connection)) and last.has_current_files):
        log.info("Linking the files that were loaded last")
        with running_dbt(draft) as dbt:
            dbt.build(LINKING)


def ensure_prices(draft: Draft) -> None:
    """A warehouse that release 0.1.0 built lacks the view that bets read."""
    if not has_table(draft.connection, "serving", "offered_prices"):
        with running_dbt(draft) as dbt:
            dbt.build(PRICES)


def build(dbt: Dbt, report: IngestReport | None = None, force: bool = False, allow_removals: bool = False) -> bool:
    """Bring the features up to date, and run dbt's tests. Return whether the gate has yet to be passed."""
    draft = dbt.draft
    require_results(draft)
    typed_files.read_before_linking(dbt)
    stage = None if force else stage_reached(draft.connection)
    if stage != "all":
        log.info("Building with dbt")
        with loading_tables(draft, allow_removals):
            _build_models(dbt, stage, not force and refreshes.can_refresh(draft.connection, dbt.definitions_hash))
        typed_files.read_bets(draft.connection, tells=False)
        if report is not None:
            _report_rejections(draft, report)
    elif builds.passed_checks(draft.connection) != checks_hash():
        log.info("Running dbt's tests")
        dbt.build(CHECKS, meanwhile=load_gate)
    dbt.stop()
    return not is_checked(draft.connection)


def is_checked(connection: DuckDBPyConnection) -> bool:
    """Whether the last build has passed the tests and expectations as they are now."""
    last = builds.last_build(connection)
    return last is not None and last.has_passed_gate and builds.passed_checks(connection) == checks_hash()


def pass_gate(draft: Draft, on_verdict: Callable[[GateReport], None] = lambda report: None) -> None:
    log.info("Checking expectations")
    report = expectations.check_inputs(draft.connection, draft.work_folder, own_files("expectations"))
    on_verdict(report)
    report.accept(draft.connection)
    for warning in builds.test_warnings(draft.connection):
        log.warning("Warning: %s", warning)
    record_version(draft.connection)
    builds.note_checks(draft.connection, checks_hash(), has_passed_gate=True)


def ensure_built(draft: Draft, force: bool = False, allow_removals: bool = False) -> bool:
    """Build and check, outside any flow. Return whether there was anything to do."""
    with running_dbt(draft) as dbt:
        if is_due := build(dbt, None, force, allow_removals):
            pass_gate(draft)
    return is_due


def load_gate() -> None:
    """For a time of waiting."""
    import_module("courtcast.expectations.gate")


def _build_models(dbt: Dbt, stage: str | None, can_refresh: bool) -> None:
    """Up to the core and outside tables first, whose hashes say from which day the rest must be redone."""
    if stage == "shipped":
        first, rest = OWN_TABLES, OWN_FEATURES
    elif can_refresh:
        first, rest = CORE if stage == "linking" else TO_CORE, AFTER_CORE
    else:
        first, rest = AFTER_LINKING if stage == "linking" else EVERYTHING, None
    dbt.build(first, meanwhile=load_gate)
    refreshes.hash_core(dbt.draft.connection)
    if can_refresh and (changed := refreshes.first_changed_day(dbt.draft.connection)):
        log.info("Refreshing the features from %s on", changed[0])
        dbt.build(REFRESH, changed[1])
    elif rest:
        dbt.build(rest)
    refreshes.keep_hashes(dbt.draft.connection)


def stage_reached(connection: DuckDBPyConnection) -> str | None:
    """That of the last build, if it still holds; or "shipped", if it does but for the user's features and tables."""
    last = builds.last_build(connection)
    if last is None or not last.has_current_files:
        return None
    if last.project_hash is None:
        # A plain `dbt build` is respected, unless it has left out the user's own features or tables.
        return None if own_feature_groups() or declared_tables() else last.stage
    if last.project_hash == f"{definitions_hash()}-{tables_hash(connection)}":
        return last.stage
    return "shipped" if last.stage == "all" and refreshes.can_refresh(connection, shipped_hash()) else None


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
