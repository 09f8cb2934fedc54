"""Copying the outside tables that have changed into `raw`."""

import logging
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from courtcast.warehouse.builds import is_simulated
from courtcast.warehouse.database import append
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.outside.declarations import OutsideTable, column_name, declared_tables, loaded_hashes
from courtcast.warehouse.settings import DATE_ORDERS
from courtcast.warehouse.sources import limits
from courtcast.warehouse.sources.date_order import decide_date_order
from courtcast.warehouse.sources.headers import NothingToLoadError, column_names
from courtcast.warehouse.sources.layouts import Layout
from courtcast.warehouse.sources.tables import SourceTable, as_map, read_tables, shaped
from courtcast.warehouse.sources.typed_tables import as_grid

log = logging.getLogger("courtcast")

_SIMULATED = "simulated"


def load_tables(connection: DuckDBPyConnection) -> list[str]:
    """Return the names of those that were loaded."""
    loaded = []
    for table in declared_tables():
        hashes, earlier = table.hashes(connection), loaded_hashes(connection, table)
        if not hashes and not earlier:
            raise CourtcastError(f"{table.place}: there is no file {table.settings.path}.")
        if not hashes:
            log.warning("%s is gone, so the table %s stays as it was loaded.", table.settings.path, table.name)
        elif hashes != earlier:
            _load(connection, table, hashes)
            loaded.append(table.name)
    return loaded


def _load(connection: DuckDBPyConnection, table: OutsideTable, hashes: dict[str, str]) -> None:
    for name in ("outside_files", "outside_rows"):
        connection.execute(f"delete from raw.{name} where table_name = ?", [table.name])
    parts = [(file, part) for file in hashes for part in _read(connection, table, file)]
    limits.refuse_above(limits.MAX_ROWS, sum(part.row_count for _, part in parts), "rows", table.place)
    # One day's file seldom shows whether the day or the month comes first, but its siblings may.
    usual = next(filter(None, (part.dates.proved_order for _, part in parts)), None)
    stated, headers = DATE_ORDERS.get(table.settings.dates), set[str]()
    for file, part in parts:
        try:
            part = part.dated(decide_date_order(part.dates, stated, usual, part.label), stated)
        except CourtcastError as error:
            raise CourtcastError(_as_settings(table, str(error))) from error
        for note in part.notes:
            log.info("%s", _as_settings(table, note))
        headers.update(cells := _cells(part))
        connection.execute(
            "insert into raw.outside_files values (?, ?, ?, ?, ?, ?, ?)",
            [table.name, file, part.label, hashes[file], table.declaration, part.date_order, list(cells)],
        )
        _store_rows(connection, table, part, cells)
    if unknown := sorted(table.meaning.types.keys() - headers):
        raise CourtcastError(
            f"{table.place}: `types` names {unknown[0]}, but the columns are {', '.join(sorted(headers))}."
        )


def _read(connection: DuckDBPyConnection, table: OutsideTable, file: str) -> Iterator[SourceTable]:
    meaning = table.meaning
    needed = [meaning.known_at, *meaning.names.values(), *meaning.key]
    dates = [meaning.known_at, *meaning.key, *(name for name, kind in meaning.types.items() if kind == "date")]
    # A header matches whatever its punctuation, and the underscore keeps these apart from the reader's own columns.
    layout = Layout(
        name=f"the table {table.name}",
        source="outside",
        columns=tuple(dict.fromkeys(f"_{name}" for name in (*needed, *dates))),
        required=frozenset(f"_{name}" for name in needed),
        date_columns=tuple(f"_{name}" for name in dates),
        is_variant=True,
        keeps_written_columns=True,
    )
    try:
        if not table.settings.table:
            yield from read_tables(Path(file), [layout], table.settings.encoding or None)
            return
        with table.opened(connection) as rows:
            grid = as_grid(rows.limit(limits.MAX_ROWS + 1).to_arrow_table(), [layout], file)
        if grid is None:
            raise NothingToLoadError(file, "no header", "")
        yield shaped(grid)
    except NothingToLoadError as error:
        raise CourtcastError(
            f"{table.place}: {file} lacks one of the columns {', '.join(needed)}. `known_at` names the one that says "
            "when each row became known; without it, nothing shows that a row came before a match."
        ) from error
    except LookupError as error:
        raise CourtcastError(f"{table.place}: {error}.") from error


def _cells(part: SourceTable) -> dict[str, pa.ChunkedArray]:
    cells: dict[str, pa.ChunkedArray] = {}
    names = column_names(list(part.written_columns), part.layout)
    for position, (name, column) in enumerate(zip(map(column_name, names), part.written_columns.values(), strict=True)):
        cells[f"{name}_{position + 1}" if name in cells else name] = column
    return cells


def _store_rows(
    connection: DuckDBPyConnection, table: OutsideTable, part: SourceTable, cells: dict[str, pa.ChunkedArray]
) -> None:
    meaning, count = table.meaning, len(part.rows)
    place = {"table_name": table.name, "label": part.label}
    named = {"known_at": meaning.known_at, **meaning.names}
    tours = cells.get("tour", pa.nulls(count, pa.string())).fill_null(meaning.tour)
    rows = pa.table(
        {name: pa.repeat(value, count) for name, value in place.items()}
        | {kind: cells[column] for kind, column in named.items()}
        | {"tour": tours, "line": part.rows["line"], "cells": as_map(cells, count)}
    )
    if _SIMULATED in cells and not is_simulated(connection):
        rows = rows.filter(pc.match_substring_regex(cells[_SIMULATED], "(?i)^(false|no|0)$").fill_null(True))
        if len(rows) < count:
            log.info(
                "%s: %d rows are marked as simulated, and stay out of a real warehouse.", part.label, count - len(rows)
            )
    append(connection, "raw.outside_rows", rows)
    faults = [place | {"line": line.line, "fault": line.reason} for line in part.unreadable]
    append(connection, "raw.outside_rows", pa.Table.from_pylist(faults))


def _as_settings(table: OutsideTable, message: str) -> str:
    """The readers speak of the options that `ingest` has."""
    hint = f' Here that is a line such as dates = "day-first" or encoding = "cp1252" in {table.place}.'
    return message + hint * (" --" in message)
