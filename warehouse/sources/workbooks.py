"""Reading .xls and .xlsx workbooks as text, keeping each row's number in its sheet."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources import limits
from courtcast.warehouse.sources.file_bytes import DamagedFileError
from courtcast.warehouse.sources.grid import Grid, to_columns
from courtcast.warehouse.sources.headers import HEADER_SEARCH_ROWS, NothingToLoadError, find_header
from courtcast.warehouse.sources.layouts import Layout

_XLSX_SIGNATURE = b"PK\x03\x04"
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_LAST_CELL = re.compile(rb'dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,9})"')
_SHRINK = "Delete the unused rows and columns, or save the table as CSV."


def is_workbook(content: bytes) -> bool:
    return content.startswith((_XLSX_SIGNATURE, _XLS_SIGNATURE))


def read_workbook(content: bytes, layouts: Sequence[Layout], place: str) -> tuple[list[Grid], list[str]]:
    """A grid for each sheet with a header of these layouts, and the names of the other filled sheets."""
    grids, other_sheets = [], []
    for position, (name, rows) in enumerate(_sheets(content, place)):
        sheet_place = f"{place} [{name}]" if position else place
        filled = ((line, list(map(_as_text, row))) for line, row in enumerate(rows, 1) if any(row))
        try:
            header = find_header(islice(filled, HEADER_SEARCH_ROWS), layouts, sheet_place)
        except NothingToLoadError:
            header = None
        if header:
            # The search stopped at the header, so what is left of `filled` is the body.
            grids.append(Grid(header, sheet_place, *to_columns(filled, len(header.names)), sheet=name))
        elif rows:
            other_sheets.append(name)
    return grids, other_sheets


def sheet_lines(content: bytes, place: str) -> list[str]:
    """The rows of a workbook's only filled sheet, with tabs between the cells."""
    filled = {name: rows for name, rows in _sheets(content, place) if rows}
    if len(filled) > 1:
        raise CourtcastError(f"{place} has several sheets ({', '.join(filled)}), and none has a header. Keep one.")
    return ["\t".join(map(_as_text, row)) for rows in filled.values() for row in rows]


def _sheets(content: bytes, place: str) -> Iterator[tuple[str, list[list[Any]]]]:
    try:
        if content.startswith(_XLSX_SIGNATURE):
            _refuse_oversized_xlsx(content, place)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for metadata in workbook.sheets_metadata:
            if metadata.typ == SheetTypeEnum.WorkSheet:
                sheet = workbook.get_sheet_by_name(metadata.name, load_merged_cells=False)
                last_row, last_column = sheet.end or (0, 0)
                _refuse_oversized_sheet(last_row + 1, last_column + 1, place)
                yield metadata.name, sheet.to_python(skip_empty_area=False)
    except PasswordError as error:
        raise DamagedFileError(f"{place} is protected by a password. Save a copy without one.") from error
    except BaseException as error:
        # Some damage makes the Rust reader panic, which arrives as a class that cannot be imported.
        damage = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
        if not isinstance(error, damage) and type(error).__name__ != "PanicException":
            raise
        raise DamagedFileError(
            f"{place} is damaged or is not a workbook ({error}). Download it or save it again."
        ) from error


def _refuse_oversized_xlsx(content: bytes, place: str) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        limits.refuse_above(limits.MAX_UNPACKED_BYTES, unpacked, "bytes unpacked", place)
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                with archive.open(name) as member:
                    last_cell = _LAST_CELL.search(member.read(4096))
                if last_cell:
                    letters = enumerate(reversed(last_cell[1]))
                    columns = sum((letter - ord("A") + 1) * 26**power for power, letter in letters)
                    _refuse_oversized_sheet(int(last_cell[2]), columns, place)


def _refuse_oversized_sheet(rows: int, columns: int, place: str) -> None:
    limits.refuse_above(limits.MAX_ROWS, rows, "rows", place)
    limits.refuse_above(limits.MAX_SHEET_CELLS, rows * columns, "cells in a sheet", place, _SHRINK)


@lru_cache(maxsize=8192, typed=True)  # A sheet repeats a few thousand values.
def _as_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return str(cell)
