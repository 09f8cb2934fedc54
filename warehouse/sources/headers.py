"""Finding the header among a file's first rows, and the layout that it announces."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources import limits
from courtcast.warehouse.sources.layouts import Layout

HEADER_SEARCH_ROWS = 50
PADDING = " \t\r\n\x00\x1a\u00a0\u2007\u2009\u202f\u200b\u3000\ufeff"
MAPPING_HINT = "To read a column under another header, name it under [columns] in courtcast.toml."

_DOUBLES_KEYS = ({"winner1id", "winner2id"}, {"winner1name", "winner2name"}, {"winner1", "winner2"})
# With this many more of its own columns present, a layout that lacks a required column is still a better
# reading than one that lacks none: tennis-data without `Location` must not pass for plain results.
_TELLING_COLUMNS = 8


class NothingToLoadError(CourtcastError):
    """The file is sound but holds no table of ours, so in a folder it is skipped."""

    def __init__(self, place: str, reason: str, fix: str) -> None:
        super().__init__(f"{place}: {reason}. {fix}")
        self.reason = reason


class DoublesFileError(NothingToLoadError):
    """Skipped even when named, because a pattern such as `atp_matches_*` names doubles files too."""


@dataclass(frozen=True)
class Header:
    layout: Layout
    names: tuple[str, ...]  # One per cell; empty where the cell is.
    line: int
    written: tuple[str, ...]


def find_header(rows: Iterable[tuple[int, Sequence[str]]], layouts: Sequence[Layout], place: str) -> Header | None:
    """The first of the numbered rows that is some layout's header. A near miss is an error."""
    near_miss: tuple[int, int, Layout, set[str]] | None = None
    for line, cells in rows:
        keys = {_key(cell) for cell in cells}
        if any(pair <= keys for pair in _DOUBLES_KEYS):
            raise DoublesFileError(place, "doubles matches", "Only singles are forecast.")
        present = [(layout, set(_names_by_key(keys, layout).values())) for layout in layouts]
        most_known = max(len(columns) for _, columns in present)
        for layout, columns in present:
            is_mapped = not keys.isdisjoint(map(_key, layout.mapping))
            if layout.required <= columns and (is_mapped or len(columns) + _TELLING_COLUMNS > most_known):
                names = column_names(cells, layout)
                last_named = max(index for index, name in enumerate(names, 1) if name)
                limits.refuse_above(limits.MAX_COLUMNS, last_named, "columns", place, "Remove some.")
                return Header(layout, names, line, tuple(cell.strip(PADDING) for cell in cells))
        for layout, columns in present:
            missing = set(layout.required - columns)
            closeness = len(columns) - len(missing)
            if _is_near(layout, columns) and (near_miss is None or closeness > near_miss[0]):
                near_miss = (closeness, line, layout, missing)
    if near_miss:
        _, line, layout, missing = near_miss
        reason = f"the header looks like {layout.name.replace('_', ' ')} but lacks {', '.join(sorted(missing))}"
        fix = MAPPING_HINT if layout.source == "plain" else "Add or rename the column, or leave the file out."
        if layout.is_variant:  # A sheet of fixtures, for one.
            raise NothingToLoadError(f"{place}, line {line}", reason, fix)
        raise CourtcastError(f"{place}, line {line}: {reason}. {fix}")
    return None


def column_names(cells: Sequence[str], layout: Layout) -> tuple[str, ...]:
    """The layout's name for each header cell that it knows, else the cell in lower case with `_`."""
    known = _names_by_key({_key(cell) for cell in cells}, layout)
    mapped = {_key(text) for pair in layout.mapping.items() for text in pair if text}

    def own_name(cell: str) -> str:
        name = "_".join(cell.strip(PADDING)[: limits.MAX_CELL_CHARACTERS].lower().split())
        # A column that the mapping has set aside must not be read by its own name.
        return f"{name}_(unread)" if _key(cell) in mapped else name

    return tuple(known.get(_key(cell)) or own_name(cell) for cell in cells)


@lru_cache(maxsize=4096)
def _key(cell: str) -> str:
    # A header such as `#` is all punctuation.
    return re.sub(r"[\W_]+", "", cell.lower()) or cell.strip(PADDING)


def _names_by_key(keys: set[str], layout: Layout) -> dict[str, str]:
    """The column that each known header stands for. No column is taken twice."""
    own = [(name, name) for name in (*layout.columns, *layout.extra_columns) if name not in layout.aliases]
    names: dict[str, str] = {}
    for header, name in (*layout.mapping.items(), *own, *layout.aliases.items()):
        if _key(header) in keys and not (name and name in names.values()):
            names.setdefault(_key(header), name)
    return {key: name for key, name in names.items() if name}


def _is_near(layout: Layout, columns: set[str]) -> bool:
    missing = layout.required - columns
    lacks_few = len(columns) >= 3 and 3 * len(missing) <= len(layout.required)
    return bool(missing) and (lacks_few or len(columns) >= _TELLING_COLUMNS + 4)
