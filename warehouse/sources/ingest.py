"""Loading files and folders into `raw`. Loading a file again changes nothing; a changed one replaces itself."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from duckdb import DuckDBPyConnection

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources import ongoing
from courtcast.warehouse.sources.discovery import find_files
from courtcast.warehouse.sources.file_register import FileRegister, Sighting
from courtcast.warehouse.sources.losses import Loss, measure_loss, refuse_suspect, removal_note
from courtcast.warehouse.sources.planning import NO_ROWS_YET, UNREADABLE, Options, plan, read
from courtcast.warehouse.sources.raw_tables import create_raw_tables
from courtcast.warehouse.sources.renames import follow_renames
from courtcast.warehouse.sources.report import IngestReport
from courtcast.warehouse.sources.tours import TOURS

log = logging.getLogger("courtcast")

_SKIPS_LISTED = 10


def ingest(
    connection: DuckDBPyConnection,
    paths: Sequence[Path],
    tour: str | None = None,
    date_order: str | None = None,
    mapping: Mapping[str, str] | None = None,
    drops_carried: bool = False,
    encoding: str | None = None,
    allows_removals: bool = False,
) -> IngestReport:
    """Load the files. After a `CourtcastError` the database is half written and must be discarded.

    `tour` ('atp', 'wta'), `date_order` ('dmy', 'mdy') and `encoding` apply to the files that do not settle them.
    `mapping` gives the plain layout's column for each of the user's headers. `drops_carried` withdraws the
    matches that are kept from earlier versions of ongoing files. `allows_removals` accepts a file that has
    lost much of what was loaded from it.
    """
    if tour not in (None, *TOURS) or date_order not in (None, "dmy", "mdy"):
        raise CourtcastError("--tour is atp or wta, and --dates is day-first or month-first.")
    options = Options(tour, date_order, encoding, mapping or {})
    candidates, skipped = find_files(paths)
    create_raw_tables(connection)
    register = FileRegister(connection)
    sightings_before = set(register.sightings)
    follow_renames(connection, register, candidates, options)
    earlier = list(register.sightings)
    jobs, files = plan(candidates, register, options)
    notes: list[str] = []
    if jobs:
        from courtcast.warehouse.sources.loader import Loader

        loader = Loader(connection, register, paths)
        loader.load(jobs)
        files, skipped, notes = files + loader.files, skipped + loader.skipped, loader.notes

    if not files and not (register.contents and NO_ROWS_YET in dict(skipped).values()):
        raise CourtcastError(_nothing_to_load(paths, skipped))
    if drops_carried:
        register.sightings = [seen for seen in register.sightings if not register.contents[seen.file_id].is_carried]
    register_changed = set(register.sightings) != sightings_before
    losses = []
    if register_changed:
        notes.extend(ongoing.drop_arrived_rows(connection, register))
        losses = _drop_replaced_rows(connection, register, earlier)
        if not allows_removals:
            refuse_suspect(losses)
        _refuse_simulated_beside_real(register)
        register.save(connection)
    files.sort(key=lambda file: file.label)
    return IngestReport(files, sorted(skipped), notes, removal_note(losses), register_changed)


def has_changes(
    connection: DuckDBPyConnection,
    paths: Sequence[Path],
    tour: str | None = None,
    date_order: str | None = None,
    mapping: Mapping[str, str] | None = None,
    encoding: str | None = None,
    register: FileRegister | None = None,
) -> bool:
    """False if `ingest` would succeed and write nothing. Works on a read-only connection.

    `register` is for a project that has moved since it was stored.
    """
    try:
        register = register or FileRegister(connection)
        jobs, unchanged = plan(find_files(paths)[0], register, Options(tour, date_order, encoding, mapping or {}))
        reasons = {}
        for job in jobs:
            if not isinstance(tables := read(job), str):
                return True
            reasons[job.file.path] = tables
    except CourtcastError:
        return True  # `ingest` will report it.
    if not unchanged and not (register.contents and NO_ROWS_YET in reasons.values()):
        return True
    # No load will follow to list them, and one may be a new season's file.
    for path, reason in reasons.items():
        if reason.startswith(UNREADABLE):
            log.info("Skipped %s: %s", path, reason)
    return False


def _drop_replaced_rows(connection: DuckDBPyConnection, register: FileRegister, earlier: list[Sighting]) -> list[Loss]:
    # Of a file's copies, one that still exists is the one that was replaced.
    places = {seen.file_id: seen for seen in sorted(earlier, key=lambda seen: Path(seen.path).exists())}
    losses = []
    for content in register.drop_unseen():
        if content.row_count and content.file_id in places:
            losses.append(measure_loss(connection, register, content, places[content.file_id]))
        for name in (content.layout, "unreadable_lines"):
            connection.execute(f"delete from raw.{name} where file_id = {content.file_id}")
    return losses


def _refuse_simulated_beside_real(register: FileRegister) -> None:
    examples = {
        content.is_simulated: register.main_sighting(content.file_id).label
        for content in register.contents.values()
        if content.source not in ("overrides", "bets")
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
