"""Telling TennisMyLife's files from Sackmann's when they have the same columns."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from courtcast.warehouse.sources.layouts import LAYOUTS_BY_NAME
from courtcast.warehouse.sources.tables import SourceTable


def with_layout_of_its_ids(table: SourceTable) -> SourceTable:
    """Sackmann's player ids are numbers; most of TennisMyLife's begin with a letter."""
    if table.layout.name != "sackmann_matches":
        return table
    share_with_letters = pc.mean(pc.match_substring_regex(table.rows["winner_id"], "^[A-Za-z]")).as_py()
    if (share_with_letters or 0) <= 0.5:
        return table
    layout = LAYOUTS_BY_NAME["tml_matches"]
    rows = table.rows.append_column("indoor", pa.nulls(table.rows.num_rows, pa.string()))
    return replace(table, layout=layout, rows=rows.select(["line", *layout.columns, "other_cells"]))
