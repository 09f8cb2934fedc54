"""What the report shows: the result of each file in `queries/`, and the state of the warehouse."""

import logging
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from courtcast.serving.tables import Table, query
from courtcast.summaries import source_summary
from courtcast.warehouse import builds

log = logging.getLogger("courtcast")

_QUERIES = Path(__file__).with_name("queries")
_NOTHING = Table([], [])


@dataclass(frozen=True)
class Contents:
    tables: dict[str, Table]
    is_simulated: bool
    is_built: bool


def read_contents(connection: DuckDBPyConnection) -> Contents:
    """A query of a view that the warehouse does not have yet gives no rows."""
    listing = "select table_schema || '.' || table_name from information_schema.tables"
    present = {name for (name,) in connection.execute(listing).fetchall()}
    tables = {}
    for file in sorted(_QUERIES.glob("*.sql")):
        sql = file.read_text(encoding="utf-8")
        is_possible = set(re.findall(r"\banalytics\.\w+", sql)) <= present
        tables[file.stem] = _read(connection, file.stem, sql) if is_possible else _NOTHING
    tables["links"] = source_summary(connection) if "linking.match_rows" in present else _NOTHING
    build = builds.last_build(connection)
    is_built = build is not None and build.stage == "all" and build.has_current_files
    return Contents(tables, builds.is_simulated(connection), is_built)


def _read(connection: DuckDBPyConnection, name: str, sql: str) -> Table:
    try:
        table = query(connection, sql)
    except (duckdb.BinderException, duckdb.CatalogException) as error:
        reason = str(error).splitlines()[0]
        log.warning("The report leaves out its %s until `courtcast build` has renewed the views. %s", name, reason)
        return _NOTHING
    return Table(table.columns, [[_short(value) for value in row] for row in table.rows])


def _short(value: Any) -> Any:
    """JSON has no NaN, and digits that are never shown only take room."""
    if isinstance(value, float):
        return float(f"{value:.7g}") if math.isfinite(value) else None
    return value
