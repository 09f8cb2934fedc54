"""Reading one file, of any supported format, into Arrow tables shaped like their layouts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources import limits
from courtcast.warehouse.sources.date_order import DateEvidence, date_evidence, date_notes, decide_date_order
from courtcast.warehouse.sources.delimited_text import read_delimited_text
from courtcast.warehouse.sources.file_bytes import DamagedFileError, unpacked_bytes
from courtcast.warehouse.sources.grid import UNREADABLE_TEXT_KEPT, Grid, UnreadableLine
from courtcast.warehouse.sources.headers import MAPPING_HINT, PADDING, NothingToLoadError, column_names
from courtcast.warehouse.sources.layouts import Layout
from courtcast.warehouse.sources.typed_tables import as_grid, is_parquet, read_parquet
from courtcast.warehouse.sources.workbooks import is_workbook, read_workbook

_OTHER_CELLS_TYPE = pa.map_(pa.string(), pa.string())


@dataclass(frozen=True)
class SourceTable:
    """A text file or one sheet. `rows` has `line`, every column of the layout as text, and `other_cells`."""

    layout: Layout
    label: str
    sheet: str | None
    header: tuple[str, ...]
    rows: pa.Table
    dates: DateEvidence
    unreadable: tuple[UnreadableLine, ...]
    notes: tuple[str, ...]
    other_columns: tuple[str, ...]  # Those with a filled cell in `other_cells`.
    encoding: str | None  # Unless it is UTF-8.
    written_columns: dict[str, pa.ChunkedArray]  # By header as written, if the layout keeps them.
    date_order: str | None = None  # Set by `dated`.

    @property
    def row_count(self) -> int:
        return int(self.rows.num_rows) + len(self.unreadable)

    def dated(self, order: str | None, stated: str | None) -> "SourceTable":
        return replace(self, date_order=order, notes=(*self.notes, *date_notes(self.dates, order, stated, self.label)))


def read_table(
    path: Path, layouts: Sequence[Layout], date_order: str | None = None, encoding: str | None = None
) -> SourceTable:
    """The one table in a file. `date_order` ('dmy' or 'mdy') settles dates that the file leaves open."""
    first, *others = read_tables(path, layouts, encoding)
    if others:
        sheets = ", ".join(str(table.sheet) for table in (first, *others))
        raise CourtcastError(f"{path} has a table on several sheets ({sheets}). Put the rows on one.")
    return first.dated(decide_date_order(first.dates, date_order, None, first.label), date_order)


def read_tables(path: Path, layouts: Sequence[Layout], encoding: str | None = None) -> list[SourceTable]:
    """Every table in a file that has one of the layouts: at least one, or `NothingToLoadError`."""
    content = unpacked_bytes(path)
    other_sheets: list[str] = []
    if is_workbook(content):
        grids, other_sheets = read_workbook(content, layouts, str(path))
    elif is_parquet(content):
        grids = list(filter(None, [as_grid(read_parquet(content, str(path)), layouts, str(path))]))
    elif grid := read_delimited_text(content, layouts, str(path), encoding):
        grids = [grid]
    elif path.suffix.lower() in (".xls", ".xlsx"):
        raise DamagedFileError(f"{path} is damaged or is not a workbook. Download it or save it again.")
    elif not content.strip():
        raise NothingToLoadError(str(path), "the file is empty", "Download it or save it again.")
    else:
        grids = []
    if not grids:
        simplest = min(
            layouts,
            key=lambda layout: (not layout.date_columns, layout.needs_tour, layout.is_variant, len(layout.required)),
        )
        needed = ", ".join(name for name in simplest.columns if name in simplest.required)
        fix = f"A table of your own needs at least the columns {needed}."
        if simplest.source == "plain":
            fix += f" player1 and player2 can stand in for loser. {MAPPING_HINT}"
        raise NothingToLoadError(str(path), "no recognised header", fix)
    tables = [shaped(grid) for grid in grids]
    if other_sheets:
        note = f"{path}: skipped the sheets without a recognised header ({', '.join(other_sheets)})."
        tables[0] = replace(tables[0], notes=(*tables[0].notes, note))
    return tables


def shaped(grid: Grid) -> SourceTable:
    layout = grid.header.layout
    columns, overlong = _within_cell_limit(grid)
    lines = grid.lines
    is_row = reduce(pc.or_, map(pc.is_valid, columns)).to_numpy().copy()
    is_row[_repeated_headers(grid, columns)] = False
    if overlong:
        is_row &= ~np.isin(lines.to_numpy(), [refused.line for refused in overlong])
    if not is_row.all():
        lines, columns = lines.filter(is_row), [column.filter(is_row) for column in columns]

    cells = _by_name(grid, columns, lines)
    known = {name: cells.pop(name, pa.nulls(len(lines), pa.string())) for name in layout.columns}
    others = {name: column for name, column in cells.items() if column.null_count < len(lines)}
    rows = pa.table({"line": lines, **known, "other_cells": as_map(others, len(lines))})

    dates = [column for name, column in (known | others).items() if name in layout.date_columns]
    return SourceTable(
        layout,
        grid.place,
        grid.sheet,
        grid.header.names,
        rows,
        date_evidence(lines, dates),
        tuple(sorted((*grid.unreadable, *overlong), key=lambda refused: refused.line)),
        tuple(grid.notes),
        tuple(others),
        grid.encoding,
        _as_written(grid, columns) if layout.keeps_written_columns else {},
    )


def _as_written(grid: Grid, columns: list[pa.ChunkedArray]) -> dict[str, pa.ChunkedArray]:
    written: dict[str, pa.ChunkedArray] = {}
    for position, (header, column) in enumerate(zip(grid.header.written, columns, strict=True), 1):
        if header or column.null_count < len(column):
            written[header if header and header not in written else f"{header or 'column'}_{position}"] = column
    return written


def _within_cell_limit(grid: Grid) -> tuple[list[pa.ChunkedArray], list[UnreadableLine]]:
    """The trimmed columns with long cells cut short, and the rows in which such a cell would have been read."""
    layout = grid.header.layout
    read = {*layout.columns, *(layout.extra_columns if layout.name.endswith("_matches") else ())} - {"comment"}
    columns = []
    faults: dict[int, str] = {}
    for name, column in zip(grid.header.names, map(_trimmed, grid.columns), strict=True):
        if (pc.max(pc.binary_length(column)).as_py() or 0) > limits.MAX_CELL_CHARACTERS:
            is_long = pc.greater(pc.utf8_length(column), limits.MAX_CELL_CHARACTERS).fill_null(False)
            if name in read:
                faults |= dict.fromkeys(np.flatnonzero(is_long.to_numpy()).tolist(), limits.overlong(name))
            column = pc.utf8_slice_codeunits(column, 0, limits.MAX_CELL_CHARACTERS)
        columns.append(column)
    overlong = []
    for position, reason in faults.items():
        text = ",".join(column[position].as_py() or "" for column in columns)[:UNREADABLE_TEXT_KEPT]
        overlong.append(UnreadableLine(grid.lines[position].as_py(), text, reason))
    return columns, overlong


def _trimmed(column: pa.ChunkedArray) -> pa.ChunkedArray:
    trimmed = pc.utf8_trim(column, PADDING)
    return pc.if_else(pc.equal(trimmed, ""), None, trimmed)


def _repeated_headers(grid: Grid, columns: list[pa.ChunkedArray]) -> list[int]:
    """Positions of header rows inside the body, as files that were joined end to end have them."""
    layout, names = grid.header.layout, grid.header.names
    headers = (*names, *layout.aliases, *layout.mapping)
    words = _as_keys(pa.array([header for header in headers if header]))
    suspects: set[int] = set()
    for name in sorted(layout.required)[:2]:
        column = columns[names.index(name)]
        values = pc.unique(column)
        is_header_word = pc.is_in(column, values.filter(pc.is_in(_as_keys(values), words)))
        suspects.update(np.flatnonzero(is_header_word.to_numpy()).tolist())
    repeated = []
    for position in sorted(suspects):
        found = column_names([column[position].as_py() or "" for column in columns], layout)
        if not layout.required <= set(found):
            continue
        if any(name not in ("", expected) for name, expected in zip(found, names, strict=True)):
            raise CourtcastError(
                f"{grid.place}, line {grid.lines[position]}: a second header has other columns than the one "
                f"on line {grid.header.line}. Put each table in a file or sheet of its own."
            )
        repeated.append(position)
    return repeated


def _as_keys(cells: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(pc.utf8_lower(cells), r"[^\pL\pN]", "")


def _by_name(grid: Grid, columns: list[pa.ChunkedArray], lines: pa.ChunkedArray) -> dict[str, pa.ChunkedArray]:
    cells: dict[str, pa.ChunkedArray] = {}
    for position, (name, column) in enumerate(zip(grid.header.names, columns, strict=True), 1):
        if name and name not in cells:
            cells[name] = column
        elif name in (*grid.header.layout.columns, *grid.header.layout.extra_columns):
            conflict = pc.index(pc.not_equal(cells[name], column), True).as_py()
            if conflict >= 0:
                raise CourtcastError(
                    f"{grid.place}, line {lines[conflict]}: two columns are headed {name}, and they disagree "
                    f"('{cells[name][conflict]}' and '{column[conflict]}'). Remove or rename one."
                )
            cells[name] = pc.coalesce(cells[name], column)
        else:
            cells[f"{name or 'column'}_{position}"] = column
    return cells


def as_map(filled: dict[str, pa.ChunkedArray], row_count: int) -> pa.Array:
    """Each row's filled cells by header; null for a row with none."""
    if not filled:
        return pa.nulls(row_count, _OTHER_CELLS_TYPE)
    is_filled = np.column_stack([column.is_valid().to_numpy() for column in filled.values()])
    row_positions, column_positions = np.nonzero(is_filled)
    stacked = pa.concat_arrays([column.combine_chunks() for column in filled.values()])
    counts = is_filled.sum(axis=1)
    return pa.MapArray.from_arrays(
        pa.array(np.append(0, counts.cumsum()), pa.int32()),
        pa.array(list(filled)).take(column_positions),
        stacked.take(column_positions * row_count + row_positions),
        mask=pa.array(counts == 0),
    )
