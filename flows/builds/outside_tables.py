"""Loading the user's tables before dbt builds them, and saying afterwards what became of their rows."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import has_table, scalar
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.outside.declarations import declared_tables
from courtcast.warehouse.publishing import Draft
from courtcast.warehouse.sources.rejections import outside_rejections

log = logging.getLogger("courtcast")

# More than both of these, and the file was probably cut short, or overwritten with the latest rows alone.
_MOST_ROWS_LOST, _LARGEST_SHARE_LOST = 5, 0.25


@contextmanager
def loading_tables(draft: Draft, allows_removals: bool = False) -> Iterator[list[str]]:
    """Around a whole build. Yield the names of those that were loaded."""
    # The readers take as long to import as a quick command runs.
    loaded = (
        import_module("courtcast.warehouse.outside.loading").load_tables(draft.connection) if declared_tables() else []
    )
    extents = {
        name: draft.connection.execute(f'select count(*), max(known_order) from outside."{name}"').fetchall()[0]
        for name in loaded
        if not allows_removals and has_table(draft.connection, "outside", f"outside_{name}_lines")
    }
    yield loaded
    for name in loaded:
        _tell_of_rows(draft.connection, name)
    for name, (count, last_order) in extents.items():
        kept = scalar(draft.connection, f'select count(*) from outside."{name}" where known_order <= ?', [last_order])
        if count - kept > max(_MOST_ROWS_LOST, _LARGEST_SHARE_LOST * count):
            raise CourtcastError(
                f"The table {name} would lose {count - kept:,} of its {count:,} rows, so nothing was published. Its "
                "file must hold the whole history; `path` may be a pattern, such as tables/*.csv. If the rows are "
                "meant to go, run `courtcast build --allow-removals`."
            )
        if kept < count:
            log.info("The table %s has lost %d of its earlier rows.", name, count - kept)


def _tell_of_rows(connection: DuckDBPyConnection, name: str) -> None:
    lines = outside_rejections(connection, name)
    used = scalar(connection, f'select count(*) from outside."{name}"')
    if lines and not used:
        raise CourtcastError("\n".join([f"No row of the table {name} can be used.", *lines]))
    log.info("The table %s has %s rows.", name, f"{used:,}")
    if lines:
        log.warning("%s", "\n".join([*lines, "analytics.rejected_rows lists them all."]))
