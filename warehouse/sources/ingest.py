"""Loading files and folders into `raw`. Loading a file again changes nothing; a changed one replaces itself.

The readers are imported only once a file has to be parsed, so a run with nothing new starts quickly.
"""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from warehouse.errors import CourtcastError
from warehouse.sources import ongoing
from warehouse.sources.discovery import Candidate, find_files, words_in
from warehouse.sources.file_bytes import sha256_of
from warehouse.sources.file_register import Content, FileRegister, Sighting
from warehouse.sources.headers import DoublesFileError, NothingToLoadError
from warehouse.sources.ignored_columns import IgnoredColumns
from warehouse.sources.layouts import LAYOUTS_BY_NAME, layouts_with
from warehouse.sources.raw_tables import create_raw_tables
from warehouse.sources.report import FileResult, IngestReport, Outcome
from warehouse.sources.tours import TOURS, folder_tour, own_tour, rows_state_tour, takes_tour, tour_among

if TYPE_CHECKING:
    from warehouse.sources.tables import SourceTable

_READER_THREADS = 2
_FILES_READ_AHEAD = 16
_SKIPS_LISTED = 10
_NO_ROWS_YET = "no rows yet"


@dataclass(frozen=True)
class _Job:
    """A file that has to be parsed."""

    file: Candidate
    sha256: str
    date_order: str | None
    was_loaded: bool
    mapping: Mapping[str, str]


def ingest(
    connection: DuckDBPyConnection,
    paths: Sequence[Path],
    tour: str | None = None,
    date_order: str | None = None,
    mapping: Mapping[str, str] | None = None,
    drops_carried: bool = False,
) -> IngestReport:
    """Load the files. After a `CourtcastError` the database is half written and must be discarded.

    `tour` ('atp', 'wta') and `date_order` ('dmy', 'mdy') apply to the files that do not settle them.
    `mapping` gives the plain layout's column for each of the user's headers. `drops_carried` withdraws the
    matches that are kept from earlier versions of ongoing files.
    """
    if tour not in (None, *TOURS) or date_order not in (None, "dmy", "mdy"):
        raise CourtcastError("--tour is atp or wta, and --dates is day-first or month-first.")
    candidates, skipped = find_files(paths)
    create_raw_tables(connection)
    register = FileRegister(connection)
    sightings_before = set(register.sightings)
    jobs, files = _plan(candidates, register, tour, date_order, mapping or {})
    notes: list[str] = []
    ignored = IgnoredColumns()

    if jobs:
        from warehouse.sources.row_writer import RowWriter

        writer = RowWriter(connection)
        for job, tables in _read_ahead(jobs):
            if isinstance(tables, str):
                skipped.append((job.file.path, tables))
                continue
            tours = [_choose_tour(job, table, register, tour, notes) for table in tables]
            replaced = _release_earlier_version(job, tours, register, notes)
            for table, table_tour in zip(tables, tours, strict=True):
                content, is_new = _record(job, table, table_tour, register)
                if is_new:
                    writer.add(content.file_id, table)
                    notes.extend(table.notes)
                    ignored.add(table)
                outcome = _outcome(content, is_new, replaced)
                files.append(_result(job.file, table.label, content, outcome))
        writer.flush()

    if not files and not (register.contents and _NO_ROWS_YET in dict(skipped).values()):
        raise CourtcastError(_nothing_to_load(paths, skipped))
    notes.extend(ignored.notes())
    if drops_carried:
        register.sightings = [seen for seen in register.sightings if not register.contents[seen.file_id].is_carried]
    register_changed = set(register.sightings) != sightings_before
    if register_changed:
        notes.extend(ongoing.drop_arrived_rows(connection, register))
        for content in register.drop_unseen():
            for name in (content.layout, "unreadable_lines"):
                connection.execute(f"delete from raw.{name} where file_id = {content.file_id}")
        _refuse_simulated_beside_real(register)
        register.save(connection)
    return IngestReport(sorted(files, key=lambda file: file.label), sorted(skipped), notes, register_changed)


def has_changes(
    connection: DuckDBPyConnection,
    paths: Sequence[Path],
    tour: str | None = None,
    date_order: str | None = None,
    mapping: Mapping[str, str] | None = None,
) -> bool:
    """False if `ingest` would succeed and write nothing. Works on a read-only connection."""
    try:
        register = FileRegister(connection)
        jobs, unchanged = _plan(find_files(paths)[0], register, tour, date_order, mapping or {})
        reasons = []
        for tables in map(_read, jobs):
            if not isinstance(tables, str):
                return True
            reasons.append(tables)
        return not unchanged and not (register.contents and _NO_ROWS_YET in reasons)
    except CourtcastError:
        return True  # `ingest` will report it.


def _plan(
    candidates: list[Candidate],
    register: FileRegister,
    tour: str | None,
    date_order: str | None,
    mapping: Mapping[str, str],
) -> tuple[list[_Job], list[FileResult]]:
    """The files to parse, and the results of those that are already loaded as asked."""
    jobs, unchanged = [], []
    for file in candidates:
        sha256 = sha256_of(file.path)
        earlier = register.at(file.resolved)
        same = [(seen, content) for seen, content in earlier if content.sha256 == sha256]
        is_mapped_as_asked = all(old.column_mapping == _as_recorded(mapping, old.source, old.sheet) for _, old in same)
        if same and is_mapped_as_asked and not any(_is_corrected(*pair, tour, date_order) for pair in same):
            for seen, content in same:
                is_main = register.main_sighting(content.file_id) == seen
                unchanged.append(_result(file, seen.label, content, "unchanged" if is_main else "copy"))
        else:
            # An order stated once holds for the file's later versions and for its copies.
            stated = (seen.stated_date_order for seen, _ in earlier + register.with_hash(sha256))
            jobs.append(_Job(file, sha256, date_order or next(filter(None, stated), None), bool(earlier), mapping))
    # Files that show their tour go first, so that a copy under another name can take it from them.
    jobs.sort(key=lambda job: (not tour_among(words_in(job.file.path.name)), not folder_tour(job.file.path)))
    return jobs, unchanged


def _is_corrected(seen: Sighting, content: Content, tour: str | None, date_order: str | None) -> bool:
    tour_is_open = takes_tour(LAYOUTS_BY_NAME[content.layout]) and not seen.states_tour
    new_order = date_order not in (None, content.date_order, seen.stated_date_order)
    return (tour_is_open and tour not in (None, content.tour)) or (new_order and bool(content.date_order))


def _as_recorded(mapping: Mapping[str, str], source: str, sheet: str | None) -> str | None:
    """A mapping bears on plain files, and on workbooks, whose other sheets may be plain."""
    return json.dumps(dict(mapping), ensure_ascii=False) if source == "plain" or sheet is not None else None


def _read(job: _Job) -> list[SourceTable] | str:
    """The file's tables, or the reason to skip it."""
    from warehouse.sources.id_style import with_layout_of_its_ids
    from warehouse.sources.tables import read_tables

    try:
        tables = read_tables(job.file.path, layouts_with(job.mapping), job.date_order)
        # Emptying a loaded file down to its header is how its rows are withdrawn.
        if not job.was_loaded and not any(table.row_count for table in tables):
            if tables[0].layout.source != "plain":
                return _NO_ROWS_YET  # A source's new season.
            raise NothingToLoadError(str(job.file.path), "no rows under the header", "Add rows, or leave it out.")
    except NothingToLoadError as error:
        if job.file.is_named and not isinstance(error, DoublesFileError):
            raise
        return error.reason + ("; its earlier rows are kept" if job.was_loaded else "")
    return [with_layout_of_its_ids(table) for table in tables]


def _read_ahead(jobs: list[_Job]) -> Iterator[tuple[_Job, list[SourceTable] | str]]:
    """Parse in threads, in order, and only a few files ahead so that memory stays flat."""
    with ThreadPoolExecutor(_READER_THREADS) as pool:
        reading: deque[Future[list[SourceTable] | str]] = deque(
            pool.submit(_read, job) for job in jobs[:_FILES_READ_AHEAD]
        )
        for position, job in enumerate(jobs, _FILES_READ_AHEAD):
            if position < len(jobs):
                reading.append(pool.submit(_read, jobs[position]))
            yield job, reading.popleft().result()


def _choose_tour(
    job: _Job, table: SourceTable, register: FileRegister, option: str | None, notes: list[str]
) -> str | None:
    layout, path = table.layout, job.file.path
    if not takes_tour(layout):
        return None
    if own := own_tour(layout, table.header, path, table.sheet):
        if option not in (None, own):
            notes.append(f"{table.label} says it is {own.upper()}, so --tour {option} does not apply to it.")
        return own

    at_path = [content for _, content in register.at(job.file.resolved)]
    copies = [content for _, content in register.with_hash(job.sha256)]
    earlier_tour = tour_among(content.tour or "" for content in at_path)
    copied_tour = tour_among(content.tour or "" for content in copies if content.sheet == table.sheet)
    if tour := option or earlier_tour or copied_tour:
        return tour
    if not layout.needs_tour:
        return None
    if layout.source == "tml":
        if folder_tour(path) == "wta":
            notes.append(f"{table.label} was loaded as ATP. If it is WTA, load it again with --tour wta.")
        return "atp"  # TennisMyLife marks only its WTA files.
    if (tour := folder_tour(path)) or rows_state_tour(layout, table.header):
        return tour
    raise CourtcastError(
        f"{table.label} does not say which tour it is from. Pass --tour atp or --tour wta, "
        "or put atp or wta in the name of the file or its folder."
    )


def _release_earlier_version(job: _Job, tours: list[str | None], register: FileRegister, notes: list[str]) -> set[int]:
    """Forget what this path held before, and return those file ids.

    The other tour's file stays: both tours' seasons are downloaded under the same name.
    """
    earlier = register.at(job.file.resolved)
    superseded = {job.sha256} | {
        content.sha256 for _, content in earlier if content.tour in (None, *tours) or None in tours
    }
    released = set()
    for seen, content in earlier:
        if content.sha256 in superseded:
            register.sightings.remove(seen)
            released.add(content.file_id)
            if content.sha256 != job.sha256:
                ongoing.carry(seen, register)
        else:
            notes.append(f"{seen.label} held {str(content.tour).upper()} rows before; they are kept.")
    return released


def _record(job: _Job, table: SourceTable, tour: str | None, register: FileRegister) -> tuple[Content, bool]:
    """Register the table at its path. Returns its content, and whether those rows are yet to be loaded."""
    mapping = _as_recorded(job.mapping, table.layout.source, table.sheet)
    identity = (job.sha256, table.sheet, tour, table.date_order, mapping)
    whole = (old for old in register.contents.values() if not old.is_carried)
    content = next(
        (old for old in whole if (old.sha256, old.sheet, old.tour, old.date_order, old.column_mapping) == identity),
        None,
    )
    is_new = content is None
    if content is None:
        content = Content(
            file_id=register.next_file_id(),
            sheet=table.sheet,
            layout=table.layout.name,
            source=table.layout.source,
            tour=tour,
            sha256=job.sha256,
            date_order=table.date_order,
            is_simulated="simulated" in table.header,
            row_count=table.row_count,
            loaded_at=datetime.now(UTC).replace(tzinfo=None),
            column_mapping=mapping,
        )
        register.contents[content.file_id] = content
        register.supersede_readings(content)
    else:
        register.forget_moved(content.file_id)
    register.sightings.append(
        Sighting(
            file_id=content.file_id,
            path=str(job.file.resolved),
            label=table.label,
            states_tour=bool(own_tour(table.layout, table.header, job.file.path, table.sheet)),
            stated_date_order=job.date_order,
            modified_at=datetime.fromtimestamp(job.file.path.stat().st_mtime, UTC).replace(tzinfo=None),
        )
    )
    return content, is_new


def _outcome(content: Content, is_new: bool, replaced: set[int]) -> Outcome:
    if content.file_id in replaced:
        return "unchanged"
    if replaced:
        return "replaced"
    return "new" if is_new else "copy"


def _result(file: Candidate, label: str, content: Content, outcome: Outcome) -> FileResult:
    return FileResult(file.path, label, content.source, content.layout, content.tour, outcome, content.row_count)


def _refuse_simulated_beside_real(register: FileRegister) -> None:
    examples = {
        content.is_simulated: register.main_sighting(content.file_id).label
        for content in register.contents.values()
        if content.source != "overrides"
    }
    if len(examples) > 1:
        raise CourtcastError(
            f"{examples[True]} is simulated and {examples[False]} is real, and the two never share a "
            "warehouse. Pass --warehouse to keep them in separate files."
        )


def _nothing_to_load(paths: Sequence[Path], skipped: list[tuple[Path, str]]) -> str:
    listed = "".join(f"\n  skipped {path}: {reason}" for path, reason in sorted(skipped)[:_SKIPS_LISTED])
    return (
        f"No results files in {', '.join(map(str, paths)) or 'the paths given'}. "
        f"Name CSV files or workbooks of singles results, or a folder that holds some.{listed}"
    )
