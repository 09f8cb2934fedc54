"""Printing a query's result as a table, CSV or JSON."""

import csv
import io
import json
import math
import os
import re
import stat
import sys
from collections.abc import Collection
from decimal import Decimal
from typing import Any

from courtcast.serving.tables import Table

_SIGNED_NUMBER = re.compile(r"[+-][0-9]+([.,][0-9]+)?")
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def show(table: Table, output_format: str) -> None:
    if output_format == "csv":
        text = _as_csv(table)
        # Excel garbles accents unless the file starts with this mark, which a program in a pipe would trip over.
        _write_utf8(("\ufeff" if not text.isascii() and _is_new_file() else "") + text)
    elif output_format == "json":
        records = [dict(zip(table.columns, map(_json_value, row), strict=True)) for row in table.rows]
        _write_utf8(json.dumps(records, indent=2, ensure_ascii=False, default=str) + "\n")
    else:
        print(aligned(table))


def aligned(table: Table, figures: Collection[str] = ()) -> str:
    """Not by rich, whose table of 10,000 fixtures takes 9 seconds to this one's 0.2."""
    lines = [[_cell(value) for value in row] for row in (table.columns, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    is_number = [
        name in figures or any(isinstance(row[index], int | float | Decimal) for row in table.rows)
        for index, name in enumerate(table.columns)
    ]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(
        "  ".join(
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(line, widths, is_number, strict=True)
        ).rstrip()
        for line in lines
    )


def printable(text: str) -> str:
    return _CONTROL_CHARACTERS.sub(" ", text)


def _as_csv(table: Table) -> str:
    text = io.StringIO()
    # Only NaN differs from itself. No call is made for a number, of which a long card has millions.
    rows = (
        [_inert(value) if isinstance(value, str) else value if value == value else None for value in row]
        for row in (table.columns, *table.rows)
    )
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _write_utf8(text: str) -> None:
    """Data is UTF-8, whatever the console's encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.stdout.write(text)


def _is_new_file() -> bool:
    try:
        output = os.fstat(sys.stdout.fileno())
    except OSError:
        return False
    return stat.S_ISREG(output.st_mode) and output.st_size == 0


def _is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _cell(value: Any) -> str:
    if _is_missing(value):
        return ""
    if isinstance(value, float):
        return f"{value:.4f}"
    return printable(str(value))


def _inert(value: str) -> str:
    """A spreadsheet would run text that starts like a formula. American odds and handicaps are only numbers."""
    is_formula = value.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r", "\n"))
    return f"'{value}" if is_formula and not _SIGNED_NUMBER.fullmatch(value) else value


def _json_value(value: Any) -> Any:
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    return value
