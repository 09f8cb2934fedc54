"""Reading CSV and its relatives, keeping each row's physical line number."""

import csv
from collections.abc import Iterator, Sequence
from itertools import islice

import pyarrow as pa
import pyarrow.csv

from courtcast.warehouse.sources import limits
from courtcast.warehouse.sources.decoding import decode
from courtcast.warehouse.sources.grid import UNREADABLE_TEXT_KEPT, Grid, UnreadableLine, to_columns
from courtcast.warehouse.sources.headers import HEADER_SEARCH_ROWS, PADDING, Header, find_header
from courtcast.warehouse.sources.layouts import Layout

_SEPARATORS = ",;\t|"
_HEADER_SEARCH_CHARACTERS = 200_000

# The module takes a long quoted cell for an error. Ours is the limit that counts.
csv.field_size_limit(limits.MAX_UNPACKED_BYTES)


def read_delimited_text(
    content: bytes, layouts: Sequence[Layout], place: str, encoding: str | None = None
) -> Grid | None:
    """The table in a text file, or None if it has no header of these layouts."""
    decoded = decode(content, encoding, place)
    text = with_plain_newlines(decoded.characters)
    first_lines = text[:_HEADER_SEARCH_CHARACTERS].split("\n")
    header = find_header(_possible_headers(first_lines), layouts, place)
    if header is None:
        return None
    separator, _, body_start = _split_as_header(first_lines, header.line - 1)
    body = "".join(text.split("\n", body_start)[body_start:])
    line_count = body.count("\n") + (not body.endswith("\n"))
    limits.refuse_above(limits.MAX_ROWS, line_count, "rows", place)

    width = len(header.names)
    unreadable: list[UnreadableLine] = []
    columns = _read_regular_body(body, separator, width, line_count)
    if columns is None:
        rows = _rows_that_fit(body.split("\n"), body_start + 1, separator, header, unreadable)
        lines, columns = to_columns(rows, width)
    else:
        lines = pa.chunked_array([pa.arange(body_start + 1, body_start + 1 + line_count).cast(pa.int32())])
    return Grid(header, place, lines, columns, unreadable=unreadable, notes=decoded.notes, encoding=decoded.encoding)


def with_plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _possible_headers(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    filled = (index for index, line in enumerate(lines) if line.strip(PADDING + _SEPARATORS))
    for index in islice(filled, HEADER_SEARCH_ROWS):
        yield index + 1, _split_as_header(lines, index)[1]


def _split_as_header(lines: list[str], start: int) -> tuple[str, list[str], int]:
    """The separator that gives the most cells, the cells, and the index of the line after them."""
    readings = []
    for separator in _SEPARATORS:
        cells, end = _record_at(lines, start, separator)
        readings.append((separator, cells or [], end))
    return max(readings, key=lambda reading: sum(bool(cell.strip()) for cell in reading[1]))


def _read_regular_body(body: str, separator: str, width: int, line_count: int) -> list[pa.ChunkedArray] | None:
    """The fast way, for the usual file: no quotes and one full row on every line. Otherwise None."""
    if '"' in body:
        return None
    names = [str(index) for index in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(body.encode()),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=16 * limits.MEGABYTE),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    return list(table.columns) if table.num_rows == line_count else None


def _rows_that_fit(
    lines: list[str], first_line: int, separator: str, header: Header, unreadable: list[UnreadableLine]
) -> Iterator[tuple[int, list[str]]]:
    """Rows padded to the header's width. The others are added to `unreadable`."""
    width = len(header.names)
    named_width = max(index for index, name in enumerate(header.names, 1) if name)
    end = 0
    while end < len(lines):
        start = end
        cells, end = _record_at(lines, start, separator)
        if cells is not None and end > start + 1 and _swallows_rows(cells, separator, named_width):
            cells, end = None, start + 1
        if cells is None:
            reason = "a quote is opened and not closed"
        elif not "".join(cells).strip(PADDING):
            continue
        elif "".join(cells[width:]).strip(PADDING):
            reason = "more cells than the header has"
        elif len(cells) < named_width and end == len(lines):
            reason = "the last line is cut off"
        else:
            yield first_line + start, cells[:width] + [""] * (width - len(cells))
            continue
        text = "\n".join(lines[start:end])[:UNREADABLE_TEXT_KEPT]
        unreadable.append(UnreadableLine(first_line + start, text, reason))


def _record_at(lines: list[str], start: int, separator: str) -> tuple[list[str] | None, int]:
    """The cells that begin on a line (None for an unclosed quote) and the index of the next line."""
    line = lines[start]
    if '"' not in line:
        return line.split(separator), start + 1
    onwards = (lines[index] + "\n" for index in range(start, len(lines)))
    reader = csv.reader(onwards, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), start + reader.line_num
    except csv.Error:
        # Text after a closing quote, as in `"Big" Open`, harms nothing while it stays on its line.
        if reader.line_num == 1 and line.count('"') % 2 == 0:
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True)), start + 1
        return None, start + 1


def _swallows_rows(cells: list[str], separator: str, width: int) -> bool:
    """Two stray quotes on different lines make one valid cell, which then holds a row's separators."""
    inside = max(cell.count(separator) for cell in cells if "\n" in cell)
    return inside >= width - 1 or (inside > 0 and len(cells) != width and inside + len(cells) >= 2 * width - 1)
