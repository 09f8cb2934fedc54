"""Whether a retrain has anything to do. Asking needs neither Prefect nor pandas."""

import logging
from collections.abc import Sequence
from pathlib import Path

from courtcast.flows.builds.building import Inputs, is_checked, stage_reached
from courtcast.warehouse import builds
from courtcast.warehouse.database import reading
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.settings import load_settings
from courtcast.warehouse.sources import watching
from courtcast.warehouse.sources.ingest import has_changes

log = logging.getLogger("courtcast")


def watched_paths(warehouse: Path) -> Sequence[Path]:
    """The files and folders that were loaded before, and are still there."""
    if not warehouse.exists():
        return []
    with reading(warehouse) as connection:
        return watching.watchlist(connection, warehouse).present


def is_up_to_date(warehouse: Path, inputs: Inputs, fetched: Sequence[Path] = ()) -> bool:
    """If it is, the user is told."""
    if not warehouse.exists():
        return False
    with reading(warehouse) as connection:
        watched = watching.watchlist(connection, warehouse)
        paths = [*fetched, *(inputs.paths or watched.present)]
        options = (inputs.tour, inputs.date_order, load_settings().columns, inputs.encoding, watched.register)
        if stage_reached(connection) != "all" or not (is_checked(connection) and builds.is_trained(connection)):
            return False
        if paths and has_changes(connection, paths, *options):
            return False
    if (missing := missing_folders(watched)) and not inputs.paths:
        raise CourtcastError(missing)
    log.log(logging.WARNING if missing else logging.INFO, "%s", missing or "Nothing is new.")
    return True


def missing_folders(watched: watching.Watchlist) -> str | None:
    folders = ", ".join(map(str, watched.missing_folders))
    return f"A watched folder is missing: {folders}. {watching.MISSING_ADVICE}" if folders else None
