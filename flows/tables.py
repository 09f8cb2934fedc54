"""Printing a query's result as a table, CSV or JSON."""

import csv
import json
import math
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection

if TYPE_CHECKING:
    import pandas as pd

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]


def query(connection: DuckDBPyConnection, sql: str, parameters: Any = None) -> Table:
    cursor = connection.execute(sql, parameters)
    return Table([column[0] for column in cursor.description or ()], cursor.fetchall())


def from_frame(frame: "pd.DataFrame") -> Table:
    return Table(list(frame.columns), frame.astype(object).to_numpy().tolist())


def show(table: Table, output_format: str) -> None:
    if output_format == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows([_inert(value) for value in row] for row in (table.columns, *table.rows))
    elif output_format == "json":
        records = [dict(zip(table.columns, map(_json_value, row), strict=True)) for row in table.rows]
        print(json.dumps(records, indent=2, ensure_ascii=False, default=str))
    else:
        print(aligned(table))


def aligned(table: Table) -> str:
    lines = [[_cell(value) for value in row] for row in (table.columns, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    is_number = [
        any(isinstance(row[index], int | float | Decimal) for row in table.rows) for index in range(len(widths))
    ]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(
        "  ".join(
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(line, widths, is_number, strict=True)
        ).rstrip()
        for line in lines
    )


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.4f}"
    return _CONTROL_CHARACTERS.sub(" ", str(value))


def _inert(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(tuple("=+-@\t\r\n")) else value


def _json_value(value: Any) -> Any:
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    return value
