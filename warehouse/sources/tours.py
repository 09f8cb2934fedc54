"""Which tour a file belongs to, for the layouts whose rows do not say."""

from collections.abc import Iterable
from pathlib import Path

from courtcast.warehouse.sources.discovery import words_in
from courtcast.warehouse.sources.layouts import Layout

TOURS = ("atp", "wta")


def tour_among(words: Iterable[str]) -> str | None:
    """The tour named, unless it is both or neither."""
    named = set(words).intersection(TOURS)
    return named.pop() if len(named) == 1 else None


def takes_tour(layout: Layout) -> bool:
    return layout.needs_tour or layout.source == "plain"


def own_tour(layout: Layout, header: Iterable[str], path: Path, sheet: str | None) -> str | None:
    """What the file says of itself, which no option overrides: its header, else its sheet or file name."""
    if not takes_tour(layout):
        return None
    in_header = tour_among(name for name in header if name in layout.columns)
    return in_header or tour_among(words_in(sheet or "")) or tour_among(words_in(path.name))


def rows_state_tour(layout: Layout, header: Iterable[str]) -> bool:
    """Files of both tours that were joined have a `tour` column, or tennis-data's `ATP` and `WTA`."""
    names = set(header)
    return "tour" in layout.extra_columns and ("tour" in names or names.issuperset(TOURS))


def folder_tour(path: Path) -> str | None:
    """The tour of the nearest folder named after one."""
    for folder in (path.parent.resolve() / path.name).parents:
        if words_in(folder.name).intersection(TOURS):
            return tour_among(words_in(folder.name))
    return None
