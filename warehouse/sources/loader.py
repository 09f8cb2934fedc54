"""Putting the tables that were read in place of their files' earlier versions, each with its tour and date order."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from duckdb import DuckDBPyConnection

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources import ongoing
from courtcast.warehouse.sources.date_order import decide_date_order, keeps_dates
from courtcast.warehouse.sources.file_register import Content, FileRegister, Sighting
from courtcast.warehouse.sources.ignored_columns import IgnoredColumns
from courtcast.warehouse.sources.layouts import LAYOUTS_BY_NAME
from courtcast.warehouse.sources.losses import TELLING_CELLS
from courtcast.warehouse.sources.planning import Job, file_result, read_ahead
from courtcast.warehouse.sources.report import FileResult, Outcome
from courtcast.warehouse.sources.row_writer import RowWriter
from courtcast.warehouse.sources.tables import SourceTable
from courtcast.warehouse.sources.tours import folder_tour, own_tour, rows_state_tour, takes_tour, tour_among


class Loader:
    """`roots` are the paths that the user named."""

    def __init__(self, connection: DuckDBPyConnection, register: FileRegister, roots: Sequence[Path]) -> None:
        self.files: list[FileResult] = []
        self.skipped: list[tuple[Path, str]] = []
        self.notes: list[str] = []
        self._connection = connection
        self._register = register
        self._roots = [root.resolve() for root in roots]
        self._writer = RowWriter(connection)
        self._ignored = IgnoredColumns()

    def load(self, jobs: list[Job]) -> None:
        waiting = []
        for job, tables in read_ahead(jobs):
            if isinstance(tables, str):
                self.skipped.append((job.file.path, tables))
            elif any(table.dates.needs_order and not table.dates.proved_order for table in tables):
                waiting.append((job, tables))
            else:
                self._load_file(job, tables)
        # A file that does not show its date order follows those that may.
        waiting.sort(key=lambda item: not any(table.dates.rows.keys() & {"dmy", "mdy"} for table in item[1]))
        for job, tables in waiting:
            self._load_file(job, tables)
        self._writer.flush()
        self.notes.extend(self._ignored.notes())

    def _load_file(self, job: Job, tables: list[SourceTable]) -> None:
        tables = [table.dated(self._date_order(job, table, tables), job.options.date_order) for table in tables]
        tours = [_choose_tour(job, table, self._register, self.notes) for table in tables]
        replaced = _release_earlier_version(job, tours, self._register, self.notes)
        for table, tour in zip(tables, tours, strict=True):
            content, is_new = _record(job, table, tour, self._register)
            if is_new:
                self._writer.add(content.file_id, table)
                self.notes.extend(table.notes)
                self._ignored.add(table)
            self.files.append(file_result(job.file, table.label, content, _outcome(content, is_new, replaced)))

    def _date_order(self, job: Job, table: SourceTable, sheets: list[SourceTable]) -> str | None:
        if not table.dates.needs_order:
            return None
        stated = job.options.date_order
        versions = [content for _, content in self._register.with_hash(job.sha256)] + job.earlier
        earlier = next((old for old in versions if old.date_order and old.sheet == table.sheet), None)
        if earlier is None:
            usual = _only({sheet.dates.proved_order for sheet in sheets}) or self._order_nearby(job, table)
            return decide_date_order(table.dates, stated, usual, table.label)
        # Rows that were added, however many, do not turn round those that were there.
        is_kept = keeps_dates(table.dates, self._dates_of(earlier), is_stated=bool(stated))
        if is_kept and stated in (None, earlier.date_order):
            return earlier.date_order
        return decide_date_order(table.dates, stated, earlier.date_order, table.label)

    def _dates_of(self, content: Content) -> list[str]:
        is_column = content.layout.endswith("_players")
        cell = LAYOUTS_BY_NAME[content.layout].date_columns[0] if is_column else TELLING_CELLS[content.layout][0]
        query = f"select distinct {cell} from raw.{content.layout} where file_id = {content.file_id}"
        return [text for (text,) in self._connection.execute(query).fetchall() if text]

    def _order_nearby(self, job: Job, table: SourceTable) -> str | None:
        """The order on which the nearest files agree: those of its own source, if there are any."""
        own, *above = job.file.resolved.parents
        for folder in (own, *(folder for folder in above if any(map(folder.is_relative_to, self._roots)))):
            near = [self._register.contents[seen.file_id] for seen in self._register.under(folder)]
            if dated := [content for content in near if content.date_order]:
                alike = [content for content in dated if content.source == table.layout.source]
                return _only({content.date_order for content in alike or dated})
        return None


def _only(orders: set[str | None]) -> str | None:
    named = orders - {None}
    return named.pop() if len(named) == 1 else None


def _choose_tour(job: Job, table: SourceTable, register: FileRegister, notes: list[str]) -> str | None:
    layout, path, option = table.layout, job.file.path, job.options.tour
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


def _release_earlier_version(job: Job, tours: list[str | None], register: FileRegister, notes: list[str]) -> set[int]:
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
                register.forget_moved(content.file_id)
                ongoing.carry(seen, register)
        else:
            notes.append(f"{seen.label} held {str(content.tour).upper()} rows before; they are kept.")
    return released


def _record(job: Job, table: SourceTable, tour: str | None, register: FileRegister) -> tuple[Content, bool]:
    """Register the table at its path. Returns its content, and whether those rows are yet to be loaded."""
    mapping = job.options.recorded_mapping(table.layout.source, table.sheet)
    identity = (job.sha256, table.sheet, tour, (table.date_order, table.encoding, mapping))
    whole = (old for old in register.contents.values() if not old.is_carried)
    content = next((old for old in whole if (old.sha256, old.sheet, old.tour, old.reading) == identity), None)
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
            encoding=table.encoding,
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
            stated_date_order=job.options.date_order,
            stated_encoding=job.options.encoding,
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
