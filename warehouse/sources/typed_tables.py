"""Parquet files and database tables, as the text that a CSV file of them would hold."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.parquet

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources import limits
from courtcast.warehouse.sources.file_bytes import DamagedFileError
from courtcast.warehouse.sources.grid import Grid
from courtcast.warehouse.sources.headers import find_header
from courtcast.warehouse.sources.layouts import Layout


def is_parquet(content: bytes) -> bool:
    return content.startswith(b"PAR1")


def read_parquet(content: bytes, place: str) -> pa.Table:
    try:
        file = pyarrow.parquet.ParquetFile(pa.BufferReader(content))
        limits.refuse_above(limits.MAX_ROWS, file.metadata.num_rows, "rows", place)
        size = sum(file.metadata.row_group(group).total_byte_size for group in range(file.num_row_groups))
        limits.refuse_above(limits.MAX_UNPACKED_BYTES, size, "bytes unpacked", place)
        return file.read()
    except (pa.ArrowException, OSError) as error:
        raise DamagedFileError(f"{place} is a damaged Parquet file ({error}). Write it again.") from error


def as_grid(table: pa.Table, layouts: Sequence[Layout], place: str) -> Grid | None:
    """None if its columns are no layout's. Its rows count as lines from 1."""
    if (header := find_header([(1, table.column_names)], layouts, place)) is None:
        return None
    columns = []
    for name, column in zip(table.column_names, table.columns, strict=True):
        try:
            columns.append(column.cast(pa.string()))
        except pa.ArrowException as error:
            raise CourtcastError(
                f"{place}: the column {name} holds {column.type}. Give each cell one number, text or date."
            ) from error
    return Grid(header, place, pa.chunked_array([pa.arange(1, len(table) + 1).cast(pa.int32())]), columns)
