"""Reading a draw: a bare list of names, or a table with a `player` column."""

import logging
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from courtcast.serving.draws.entries import Entry, parse_entry
from courtcast.serving.draws.pasted import listed_entries
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources.decoding import decode
from courtcast.warehouse.sources.delimited_text import with_plain_newlines
from courtcast.warehouse.sources.file_bytes import unpacked_bytes
from courtcast.warehouse.sources.headers import PADDING, NothingToLoadError
from courtcast.warehouse.sources.layouts import Layout
from courtcast.warehouse.sources.limits import MAX_CELL_CHARACTERS, MEGABYTE, overlong, refuse_above
from courtcast.warehouse.sources.tables import SourceTable, read_table
from courtcast.warehouse.sources.workbooks import is_workbook, sheet_lines

DRAW = Layout(
    name="draw",
    source="draw",
    columns=("position", "player", "entry", "wins"),
    required=frozenset(["player"]),
    aliases={"name": "player", "player_name": "player", "players": "player", "won": "wins", "matches_won": "wins"},
)


def read_draw(path: Path, encoding: str | None = None, may_be_a_player: Callable[[str], bool] = bool) -> list[Entry]:
    content = unpacked_bytes(path)
    refuse_above(MEGABYTE, len(content), "bytes for a draw", str(path), "Give a file with only the draw in it.")
    try:
        table = read_table(path, [DRAW], encoding=encoding)
    except NothingToLoadError:
        if is_workbook(content):
            return _list_entries(sheet_lines(content, str(path)), path, may_be_a_player)
        text = decode(content, encoding, str(path))
        _report(text.notes)
        return _list_entries(with_plain_newlines(text.characters).split("\n"), path, may_be_a_player)
    _report(table.notes)
    return _table_entries(table)


def _report(notes: Sequence[str]) -> None:
    for note in notes:
        logging.getLogger("courtcast").info("%s", note)


def _list_entries(lines: list[str], path: Path, may_be_a_player: Callable[[str], bool]) -> list[Entry]:
    for number, line in enumerate(lines, 1):
        if not line.lstrip(PADDING).startswith("#"):
            _refuse_overlong(line.strip(PADDING), f"{path} line {number}")
    return listed_entries(lines, may_be_a_player)


def _refuse_overlong(name: str, place: str) -> None:
    if len(name) > MAX_CELL_CHARACTERS:
        raise CourtcastError(f"{place}: {overlong('player')}.")


def _table_entries(table: SourceTable) -> list[Entry]:
    rows = table.rows.to_pylist()
    for odd in table.unreadable:
        if odd.reason in map(overlong, DRAW.columns):
            raise CourtcastError(f"{table.label} line {odd.line}: {odd.reason}.")
        # Under a lone header, a comma is part of the name. A row may also stop after the name.
        if table.header[0] != "player" or (any(table.header[1:]) and re.search("[,;\t|]", odd.text)):
            raise CourtcastError(f"{table.label} line {odd.line}: {odd.reason}. Put a name with a comma in quotes.")
        _refuse_overlong(odd.text, f"{table.label} line {odd.line}")
        rows.append(dict.fromkeys(DRAW.columns) | {"line": odd.line, "player": odd.text})
    has_positions = any(row["position"] for row in rows)
    entries: dict[int, Entry] = {}
    for row in rows:
        place = f"{table.label} line {row['line']}"
        if row["player"] is None:
            raise CourtcastError(f"{place}: the player is missing. Write Bye or Qualifier for an empty place.")
        order = _count(row, "position", place) if has_positions else row["line"]
        if order in entries:
            raise CourtcastError(f"{place}: position {order} is on line {entries[order].line} too.")
        text = f"[{row['entry'] or ''}] {row['player']}"
        entries[order] = parse_entry(row["line"], text, _count(row, "wins", place) if row["wins"] else 0)
    return [entries[order] for order in sorted(entries)]


def _count(row: dict[str, str | None], column: str, place: str) -> int:
    if not (found := re.fullmatch(r"(\d{1,3})(?:[.,]0*)?", row[column] or "")):
        raise CourtcastError(f"{place}: {column} ({row[column] or 'blank'}) is not a whole number, such as 2.")
    return int(found[1])
