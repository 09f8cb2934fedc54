"""Cells under a recognised header: what the text reader and the workbook reader both produce."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import pyarrow as pa

from courtcast.warehouse.sources.headers import Header

UNREADABLE_TEXT_KEPT = 2_000
_ROWS_PER_BATCH = 20_000


@dataclass(frozen=True)
class UnreadableLine:
    line: int
    text: str
    reason: str


@dataclass(frozen=True)
class Grid:
    header: Header
    place: str  # The file, and the sheet if it is not the first.
    lines: pa.ChunkedArray
    columns: list[pa.ChunkedArray]  # One per header cell.
    sheet: str | None = None
    unreadable: Sequence[UnreadableLine] = ()
    notes: Sequence[str] = ()
    encoding: str | None = None


def to_columns(rows: Iterable[tuple[int, Sequence[str]]], width: int) -> tuple[pa.ChunkedArray, list[pa.ChunkedArray]]:
    """Line numbers and columns from numbered rows of exactly `width` cells."""
    remaining = iter(rows)
    lines = []
    columns: list[list[pa.Array]] = [[] for _ in range(width)]
    while batch := list(islice(remaining, _ROWS_PER_BATCH)):
        lines.append(pa.array([line for line, _ in batch], pa.int32()))
        for column, cells in zip(columns, zip(*(row for _, row in batch), strict=True), strict=True):
            column.append(pa.array(cells, pa.string()))
    return pa.chunked_array(lines, pa.int32()), [pa.chunked_array(chunks, pa.string()) for chunks in columns]
