"""The kinds of check. DuckDB reduces a table to a small frame, and an expectation judges that frame."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import great_expectations.expectations as gxe
import pandas as pd
from duckdb import DuckDBPyConnection
from great_expectations.expectations.expectation import Expectation

EXAMPLE_COUNT = 5


@dataclass(frozen=True)
class Check:
    """`describe` sums up the frame's failing rows; `source_rows` finds table rows behind one of them."""

    table_name: str
    column_name: str
    sentence: str
    frame: pd.DataFrame
    expectation: Expectation
    describe: Callable[[pd.DataFrame], str]
    source_rows: Callable[[pd.Series], pd.DataFrame] | None = None


@dataclass(frozen=True)
class Table:
    """Builds checks on a table. `rows` is the SQL relation to read, and `key` the columns that name a row."""

    connection: DuckDBPyConnection
    name: str
    rows: str
    key: str

    def query(self, sql: str, parameters: Sequence[Any] = ()) -> pd.DataFrame:
        return self.connection.execute(sql, parameters).df()

    def forbid(self, column: str, sentence: str, condition: str, show: str = "") -> Check:
        """No row meets the SQL `condition`. Examples have the key and the columns in `show`."""
        shown = ", ".join(filter(None, [self.key, show]))
        return self._no_rows(column, sentence, f"select {shown} from {self.rows} where {condition}")

    def unique(self, columns: str) -> Check:
        repeats = f"select {columns}, count(*) as copies from {self.rows} group by all having copies > 1"
        return self._no_rows(columns, f"Each ({columns}) occurs once.", repeats)

    def not_null(self, column: str) -> Check:
        return self.forbid(column, f"{column} is never missing.", f"{column} is null")

    def one_of(self, column: str, values: Sequence[Any]) -> Check:
        frame = self.query(f"""
            select {column}, count(*) as row_count, min(match_id) as example_match_id
            from {self.rows} where {column} is not null group by all order by all
        """)
        return Check(
            self.name,
            column,
            f"{column} is one of {', '.join(map(str, values))}.",
            frame,
            gxe.ExpectColumnValuesToBeInSet(column=column, value_set=list(values)),
            lambda failing: f"{failing['row_count'].sum():,} row(s) with another value",
        )

    def at_most(
        self,
        column: str,
        sentence: str,
        groups: pd.DataFrame,
        lower: str,
        upper: str,
        source_rows: Callable[[pd.Series], pd.DataFrame] | None = None,
    ) -> Check:
        """In every row of the summary `groups`, column `lower` is at most column `upper`."""
        worst_first = (groups[upper] - groups[lower]).sort_values(kind="stable").index
        return Check(
            self.name,
            column,
            sentence,
            groups.loc[worst_first].reset_index(drop=True),
            gxe.ExpectColumnPairValuesAToBeGreaterThanB(column_A=upper, column_B=lower, or_equal=True),
            lambda failing: f"{len(failing):,} of {len(groups):,} groups beyond the limit",
            source_rows,
        )

    def rows_in_group(self, group_columns: Sequence[str], show: str) -> Callable[[pd.Series], pd.DataFrame]:
        """Finds examples for a row of a summary. A group column that is null stands for every value."""

        def find(group: pd.Series) -> pd.DataFrame:
            values = group[list(group_columns)].dropna().to_dict()
            conditions = " and ".join([f"{name} = ?" for name in values] or ["true"])
            return self.query(
                f"select {self.key}, {show} from {self.rows} where {conditions} order by all limit {EXAMPLE_COUNT}",
                list(values.values()),
            )

        return find

    def _no_rows(self, column: str, sentence: str, offenders: str) -> Check:
        frame = self.query(f"{offenders} order by all limit {EXAMPLE_COUNT}")

        def describe(failing: pd.DataFrame) -> str:
            count = self.query(f"select count(*) as total from ({offenders})")["total"][0] if len(failing) else 0
            return f"{count:,} exception(s)"

        return Check(self.name, column, sentence, frame, gxe.ExpectTableRowCountToEqual(value=0), describe)
