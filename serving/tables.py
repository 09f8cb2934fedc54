"""Rows under column names: an answer that needs no pandas, which takes longer to import than most queries."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]

    @classmethod
    def of(cls, cursor: DuckDBPyConnection) -> "Table":
        return cls([column[0] for column in cursor.description or ()], cursor.fetchall())


def query(connection: DuckDBPyConnection, sql: str, parameters: Any = None) -> Table:
    return Table.of(connection.execute(sql, parameters))


def from_frame(frame: "pd.DataFrame") -> Table:
    return Table(list(frame.columns), frame.astype(object).where(frame.notna(), None).to_numpy().tolist())
