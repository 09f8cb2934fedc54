"""Telling the user which filled columns of the loaded files nothing reads."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from courtcast.warehouse.sources.headers import MAPPING_HINT

if TYPE_CHECKING:
    from courtcast.warehouse.sources.tables import SourceTable


class IgnoredColumns:
    def __init__(self) -> None:
        self._labels: dict[tuple[tuple[str, ...], bool], list[str]] = defaultdict(list)

    def add(self, table: SourceTable) -> None:
        known = {*table.layout.extra_columns, "simulated"}
        if table.layout.source == "tennis-data":
            sides = {(name[:-1].rstrip("_.-"), name[-1:]): name for name in table.header if name[1:]}
            known |= {
                sides[code, side] for code, _ in sides for side in "wl" if {(code, "w"), (code, "l")} <= sides.keys()
            }
        if not {"player1", "player2"} <= set(table.header):
            known = {name for name in known if name.startswith("player") or not name.endswith(("1", "2"))}
        if table.layout.source == "plain" and table.rows["date"].null_count < table.rows.num_rows:
            known.discard("tourney_date")
        if names := tuple(name for name in table.other_columns if name not in known):
            self._labels[names, table.layout.source == "plain"].append(table.label)

    def notes(self) -> list[str]:
        """One line for all the files that have the same ones."""
        return [
            f"Ignored columns in {min(labels)}"
            + (f" and {len(labels) - 1:,} more" if labels[1:] else "")
            + f": {', '.join(names)}."
            + (f" {MAPPING_HINT}" if is_plain else "")
            for (names, is_plain), labels in self._labels.items()
        ]
