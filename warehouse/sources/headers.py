"""Finding the header among a file's first rows, and the layout that it announces."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from warehouse.errors import CourtcastError
from warehouse.sources import limits
from warehouse.sources.layouts import Layout

HEADER_SEARCH_ROWS = 50
PADDING = " \t\r\n\x00\x1a\u00a0\u2007\u2009\u202f\u200b\u3000\ufeff"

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


def find_header(rows: Iterable[tuple[int, Sequence[str]]], layouts: Sequence[Layout], place: str) -> Header | None:
    """The first of the numbered rows that is some layout's header. A near miss is an error."""
    near_miss: tuple[int, int, Layout, set[str]] | None = None
    for line, cells in rows:
        keys = {_key(cell) for cell in cells}
        if any(pair <= keys for pair in _DOUBLES_KEYS):
            raise DoublesFileError(place, "doubles matches", "Only singles are forecast.")
        present = [(layout, _columns_present(keys, layout)) for layout in layouts]
        most_known = max(len(columns) for _, columns in present)
        for layout, columns in present:
            if layout.required <= columns and len(columns) + _TELLING_COLUMNS > most_known:
                names = column_names(cells, layout)
                last_named = max(index for index, name in enumerate(names, 1) if name)
                limits.refuse_above(limits.MAX_COLUMNS, last_named, "columns", place, "Remove some.")
                return Header(layout, names, line)
        for layout, columns in present:
            missing = set(layout.required - columns)
            closeness = len(columns) - len(missing)
            if _is_near(layout, columns) and (near_miss is None or closeness > near_miss[0]):
                near_miss = (closeness, line, layout, missing)
    if near_miss:
        _, line, layout, missing = near_miss
        raise CourtcastError(
            f"{place}, line {line}: the header looks like {layout.name.replace('_', ' ')} but lacks "
            f"{', '.join(sorted(missing))}. Add or rename the column, or leave the file out."
        )
    return None


def column_names(cells: Sequence[str], layout: Layout) -> tuple[str, ...]:
    """The layout's name for each header cell that it knows, else the cell in lower case with `_`."""
    known = _names_by_key({_key(cell) for cell in cells}, layout)
    return tuple(known.get(_key(cell)) or "_".join(cell.strip(PADDING).lower().split()) for cell in cells)


def _key(cell: str) -> str:
    return re.sub(r"[\W_]+", "", cell.lower())


def _names_by_key(keys: set[str], layout: Layout) -> dict[str, str]:
    aliases = {_key(alias): name for alias, name in layout.aliases.items() if _key(name) not in keys}
    return aliases | {name.replace("_", ""): name for name in layout.columns}


def _columns_present(keys: set[str], layout: Layout) -> set[str]:
    return {name for key, name in _names_by_key(keys, layout).items() if key in keys}


def _is_near(layout: Layout, columns: set[str]) -> bool:
    missing = layout.required - columns
    lacks_few = len(columns) >= 3 and 3 * len(missing) <= len(layout.required)
    return bool(missing) and (lacks_few or len(columns) >= _TELLING_COLUMNS + 4)
