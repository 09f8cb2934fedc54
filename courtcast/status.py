"""What a warehouse holds, how fresh it is, and what to do next. It only reads, and needs no pandas."""

import re
import textwrap
from collections.abc import Iterator
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from courtcast.flows.builds.building import is_checked, stage_reached
from courtcast.flows.retrains.retrain_record import is_held, last_attempt, retrain_log, running_schedule
from courtcast.warehouse import builds
from courtcast.warehouse.database import has_table, reading, scalar
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.publishing import work_folder
from courtcast.warehouse.settings import SETTINGS_FILE, load_settings
from courtcast.warehouse.sources import watching
from courtcast.warehouse.sources.discovery import find_files
from courtcast.warehouse.sources.file_bytes import sha256_of
from courtcast.warehouse.sources.file_register import Content, Sighting
from courtcast.warehouse.sources.ingest import has_changes

_NAMES_LISTED = 3
_LOAD = "Load results with `courtcast run PATH` or `courtcast run --fetch`."
_RUN = "Run `courtcast run` to build, backtest and train."
_RETRAIN = "Run `courtcast retrain` to bring the warehouse up to date."
_MEND = "Mend the cause of the failure, then run `courtcast retrain`."
_TRAIN = "Run `courtcast train`."
# Only the first that applies is advised, since it does the work of the others.
_WIDEST_FIRST = (_MEND, _RETRAIN, _RUN, _TRAIN)


class Finding(NamedTuple):
    """`remedy` is None where all is well."""

    subject: str
    state: str
    remedy: str | None = None


def survey(warehouse: Path, today: date, is_demo: bool = False) -> list[Finding]:
    trained_at = None
    if not warehouse.exists():
        remedy = "Run `courtcast run --demo`." if is_demo else f"{_LOAD} To try a simulated tour, add `--demo`."
        findings = [Finding("Warehouse", f"none at {warehouse}", remedy)]
    else:
        with reading(warehouse) as connection:
            label = ", SIMULATED DATA: invented players" if builds.is_simulated(connection) else ""
            findings = [Finding("Warehouse", f"{warehouse}, {warehouse.stat().st_size / 1e6:,.0f} MB{label}")]
            findings += _contents(connection, warehouse, today)
            trained_at = scalar(connection, "select max(started_at) from store.runs where command = 'train'")
    return [*findings, *_activity(warehouse, trained_at)]


def as_text(findings: list[Finding], is_demo: bool) -> str:
    width = max(len(finding.subject) for finding in findings)
    lines = [
        f"{'!' if remedy else ' '} {subject:{width}}  " + textwrap.indent(state, " " * (width + 4)).lstrip()
        for subject, state, remedy in findings
    ]
    remedies = dict.fromkeys(finding.remedy for finding in findings if finding.remedy)
    steps = [remedy for remedy in _WIDEST_FIRST if remedy in remedies][:1]
    steps += [remedy for remedy in remedies if remedy not in _WIDEST_FIRST]
    advice = "\n  ".join(steps) or "Nothing needs doing. Forecast a match with `courtcast predict A B --surface clay`."
    if is_demo:
        advice = re.sub(r"(`courtcast [^`]*)(?<!--demo)`", r"\1 --demo`", advice)
    return "\n".join([*lines, "", "Next:", f"  {advice}"])


def _contents(connection: DuckDBPyConnection, warehouse: Path, today: date) -> Iterator[Finding]:
    if not builds.has_results(connection):
        yield Finding("Sources", "no match results", _LOAD)
        return
    sources = connection.execute("select source, count(*) from raw.files group by all order by all").fetchall()
    yield Finding("Sources", ", ".join(f"{source} ({_counted(count, 'file')})" for source, count in sources))
    # A retrain does not backtest, so a first build is left to `run`.
    update = _RETRAIN if scalar(connection, "select count(*) from store.models") else _RUN
    yield from _files(connection, warehouse)
    if has_table(connection, "core", "matches"):
        yield from _results(connection, today)
    features = _features(connection, update)
    yield features
    warnings = [*builds.test_warnings(connection), *builds.expectation_warnings(connection)]
    if warnings:
        yield Finding("Warnings", "\n".join(warnings))
    yield _models(connection, update if features.remedy else _TRAIN)
    if has_table(connection, "analytics", "leaderboard"):
        yield from _forecasts(connection)


def _files(connection: DuckDBPyConnection, warehouse: Path) -> Iterator[Finding]:
    watched = watching.watchlist(connection, warehouse)
    if missing := [str(folder) for folder in watched.missing_folders]:
        yield Finding("Files", f"a watched folder is missing: {_listed(missing)}", watching.MISSING_ADVICE)
    gone = [str(path) for path in watched.paths if not path.exists() and watched.register.under(path)]
    if gone and not missing:
        yield Finding("Files", f"no longer there, though the rows are kept: {_listed(gone)}")
    try:
        change = _change_among(connection, watched)
    except CourtcastError as error:
        change = str(error)
    if change:
        yield Finding("Files", change, _RETRAIN)
    elif not gone:
        yield Finding("Files", "unchanged since they were loaded")


def _change_among(connection: DuckDBPyConnection, watched: watching.Watchlist) -> str | None:
    found = {file.resolved: watched.register.at(file.resolved) for file in find_files(watched.present)[0]}
    if changed := [file.name for file, loaded in found.items() if loaded and _has_changed(file, loaded)]:
        return f"changed since they were loaded: {_listed(changed)}"
    # Only its header tells a new file from an unrelated one.
    unknown = [file.name for file, loaded in found.items() if not loaded]
    if unknown and has_changes(connection, watched.present, mapping=load_settings().columns, register=watched.register):
        return f"not loaded yet: {_listed(unknown)}"
    return None


def _has_changed(file: Path, loaded: list[tuple[Sighting, Content]]) -> bool:
    """A file is read only if it was touched after it was loaded. A copy can keep the time of change, but not ctime."""
    times = file.stat()
    modified, touched = (datetime.fromtimestamp(t, UTC).replace(tzinfo=None) for t in (times.st_mtime, times.st_ctime))
    if any(seen.modified_at == modified and touched <= content.loaded_at for seen, content in loaded):
        return False
    return sha256_of(file) not in [content.sha256 for _, content in loaded]


def _results(connection: DuckDBPyConnection, today: date) -> Iterator[Finding]:
    query = "select tour, count(*), min(match_date), max(match_date) from core.matches group by tour order by tour"
    is_real = not builds.is_simulated(connection)
    for tour, count, first, last in connection.execute(query).fetchall():
        age = max((today - last).days, 0)
        yield Finding(
            f"Results, {tour}",
            f"{count:,} from {first} to {last}, {_counted(age, 'day')} ago",
            "Load newer results with `courtcast retrain PATH` or `courtcast retrain --fetch`."
            if is_real and age > builds.STALE_AFTER_DAYS
            else None,
        )


def _features(connection: DuckDBPyConnection, update: str) -> Finding:
    last = builds.last_build(connection)
    if last is None or not has_table(connection, "features", "match_features"):
        return Finding("Features", "not built", update)
    try:
        stage = stage_reached(connection)
    except CourtcastError as error:
        return Finding("Features", "cannot be built", str(error))
    if not last.has_current_files or stage == "linking":
        return Finding("Features", "built before the last files were loaded", update)
    if stage == "shipped":
        return Finding("Features", "your own features or tables have changed since the build", update)
    if stage is None:
        return Finding("Features", "their definitions, yours or courtcast's, have changed since the build", update)
    if stage != "all" or not last.has_passed_gate:
        return Finding("Features", "built by plain dbt, and " + ("unchecked" if stage == "all" else "in part"), update)
    if not is_checked(connection):
        return Finding("Features", "a dbt test or an expectation has changed since they were checked", update)
    built_at = scalar(connection, "select max(built_at) from store.builds")
    return Finding("Features", f"built and checked at {_moment(built_at)}")


def _models(connection: DuckDBPyConnection, update: str) -> Finding:
    names, through = connection.execute(
        "select list(distinct model order by model), max(trained_through) from store.models where is_promoted"
    ).fetchall()[0]
    if not names:
        return Finding("Models", "none trained", update)
    state = f"{', '.join(names)}\ntrained through {through}"
    if not builds.is_trained(connection):
        return Finding("Models", f"{state}, before the last build", update)
    if untrained := [name for name in load_settings().models if name not in names]:
        return Finding("Models", f"{state}; in {SETTINGS_FILE} but untrained: {_listed(untrained)}", update)
    return Finding("Models", state)


def _forecasts(connection: DuckDBPyConnection) -> Iterator[Finding]:
    backtests = connection.execute("""
        select run_id, split, started_at from store.runs semi join store.scores using (run_id)
        order by run_id desc limit 1
    """).fetchall()
    for run_id, split, started_at in backtests:
        yield Finding("Last backtest", f"run {run_id}, {split}, at {_moment(started_at)}")
    if stored := scalar(connection, "select count(distinct match_id) from store.fixtures"):
        waiting = scalar(connection, "select count(*) from analytics.matches where status = 'scheduled'")
        yield Finding("Fixtures", f"{stored:,} forecast, {waiting:,} awaiting a result")
    drifting = connection.execute("""
        select distinct subject from store.health_checks
        where check_name = 'drift' and not is_healthy and run_id = (select max(run_id) from store.health_checks)
        order by subject
    """).fetchall()
    if drifting:
        yield Finding("Drift", f"{_listed([name for (name,) in drifting])}; see analytics.health")


def _activity(warehouse: Path, trained_at: datetime | None) -> Iterator[Finding]:
    if attempt := last_attempt(warehouse):
        started_at = datetime.fromisoformat(attempt.started_at)
        state, remedy = {
            "running": (f"still running, at `{attempt.step}`", None),
            "published": ("published", None),
            "unchanged": ("nothing was new", None),
            "interrupted": (f"interrupted at `{attempt.step}`", _RETRAIN),
            "killed": (f"killed at `{attempt.step}`, perhaps for lack of memory or by a shutdown", _RETRAIN),
            "failed": (
                f"FAILED at `{attempt.step}`\n{attempt.cause}\nThe log is {retrain_log(warehouse)}",
                _MEND,
            ),
        }[attempt.outcome]
        if remedy and trained_at and trained_at > started_at:
            state, remedy = f"{attempt.outcome}, but the models have been trained since", None
        yield Finding("Last retrain", f"{_moment(started_at)}: {state}", remedy)
    if timetable := running_schedule(warehouse):
        yield Finding("Schedule", timetable)
    if is_held(work_folder(warehouse) / "writer.lock"):
        yield Finding("Writer", "a command is at work; this is the warehouse as last published")


def _moment(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _listed(names: list[str]) -> str:
    more = len(names) - _NAMES_LISTED
    return ", ".join(names[:_NAMES_LISTED]) + (f" and {more:,} more" if more > 0 else "")
