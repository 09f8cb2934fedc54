"""A named suite and the frame that it judges. DuckDB reduces a big table to that small frame first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import great_expectations.expectations as gxe
import pandas as pd
from duckdb import DuckDBPyConnection
from great_expectations.core import ExpectationValidationResult
from great_expectations.expectations.expectation import Expectation

EXAMPLE_COUNT = 5
_ROWS_OF_A_KIND = 20

ExampleFinder = Callable[[pd.Series], pd.DataFrame]


@dataclass
class Suite:
    """Expectations of a summary, with a row for each group of the table. `keys` are the columns that name a row."""

    name: str
    table_name: str
    keys: Sequence[str]
    frame: pd.DataFrame = field(default_factory=pd.DataFrame)
    # Finds the table's rows behind a row of the frame.
    find_examples: ExampleFinder | None = None
    expectations: list[Expectation] = field(default_factory=list)

    def expect(self, expectation: Expectation, sentence: str, about: str, show: Sequence[str]) -> None:
        """`about` is the table's column that a failure names, and `show` the frame's columns that it prints."""
        expectation.description = sentence
        expectation.meta = {"about": about, "show": list(show), "position": len(self.expectations)}
        self.expectations.append(expectation)

    def at_most(self, about: str, sentence: str, value: str, limit: str | float, show: Sequence[str] = ()) -> None:
        """The limit is a number, or another column."""
        if isinstance(limit, str):
            pair = gxe.ExpectColumnPairValuesAToBeGreaterThanB(
                column_A=limit, column_B=value, or_equal=True, ignore_row_if="either_value_is_missing"
            )
            self.expect(pair, sentence, about, [*show, value, limit])
        else:
            self.expect(
                gxe.ExpectColumnValuesToBeBetween(column=value, max_value=limit), sentence, about, [*show, value]
            )

    def describe(self, position: int, outcome: ExpectationValidationResult) -> str:
        return f"{outcome.result.get('unexpected_count', 0):,} of {len(self.frame):,} groups beyond the limit"


class RowSuite(Suite):
    """Expectations of every row of the query `rows`. The frame has some rows that break each, and some that do not."""

    def __init__(
        self, connection: DuckDBPyConnection, name: str, table_name: str, keys: Sequence[str], rows: str
    ) -> None:
        super().__init__(name, table_name, keys)
        self._connection, self._rows = connection, f"({rows}) as checked"
        self._suspects: list[str] = []

    def unique(self) -> None:
        keys = ", ".join(self.keys)
        expectation = (
            gxe.ExpectCompoundColumnsToBeUnique(column_list=list(self.keys))
            if len(self.keys) > 1
            else gxe.ExpectColumnValuesToBeUnique(column=keys)
        )
        self.expect(expectation, f"Each ({keys}) occurs once.", keys, ())
        repeated = f"select hash({keys}) from {self._rows} group by {keys} having count(*) > 1"
        self._suspects.append(f"hash({keys}) in ({repeated})")

    def not_null(self, column: str, sentence: str = "", about: str = "", show: Sequence[str] = ()) -> None:
        expectation = gxe.ExpectColumnValuesToNotBeNull(column=column)
        self.expect(expectation, sentence or f"{column} is never missing.", about or column, show)
        self._suspects.append(f"{column} is null")

    def one_of(self, column: str, values: Sequence[Any]) -> None:
        expectation = gxe.ExpectColumnValuesToBeInSet(column=column, value_set=list(values))
        self.expect(expectation, f"{column} is one of {', '.join(map(str, values))}.", column, [column])
        self._suspects.append(f"{column} not in {tuple(values)}")

    def strictly_between(self, column: str, sentence: str, low: float, high: float) -> None:
        expectation = gxe.ExpectColumnValuesToBeBetween(
            column=column, min_value=low, max_value=high, strict_min=True, strict_max=True
        )
        self.expect(expectation, sentence, column, [column])
        self._suspects.append(f"not ({column} > {low} and {column} < {high})")

    def at_most(self, about: str, sentence: str, value: str, limit: str | float, show: Sequence[str] = ()) -> None:
        super().at_most(about, sentence, value, limit, show)
        self._suspects.append(f"{value} > {limit}")

    def never(self, about: str, sentence: str, flag: str, show: Sequence[str]) -> None:
        self.expect(gxe.ExpectColumnValuesToBeInSet(column=flag, value_set=[False]), sentence, about, show)
        self._suspects.append(flag)

    def reduced(self) -> "RowSuite":
        """Call it after the last expectation."""
        kind = f"[{', '.join(f'coalesce({suspect}, false)' for suspect in self._suspects)}]"
        self.frame = self._connection.execute(f"""
            select * exclude (kind) from (
                (
                    select *, {kind} as kind from {self._rows} where {" or ".join(self._suspects)}
                    qualify row_number() over (partition by kind order by {", ".join(self.keys)}) <= {_ROWS_OF_A_KIND}
                )
                union all
                (select *, {kind} as kind from (from {self._rows} limit {_ROWS_OF_A_KIND}) where true not in kind)
            )
            order by all
        """).df()
        return self

    def describe(self, position: int, outcome: ExpectationValidationResult) -> str:
        query = f"select count(*) from {self._rows} where {self._suspects[position]}"
        return f"{0 if outcome.success else self._connection.execute(query).fetchall()[0][0]:,} exception(s)"


def rows_in_group(connection: DuckDBPyConnection, rows: str, group: Sequence[str], show: str) -> ExampleFinder:
    """A column of the group that is null stands for every value."""

    def find(failing: pd.Series) -> pd.DataFrame:
        values = failing[list(group)].dropna().to_dict()
        conditions = " and ".join([f"{name} = ?" for name in values] or ["true"])
        query = f"select {show} from {rows} where {conditions} order by all limit {EXAMPLE_COUNT}"
        return connection.execute(query, list(values.values())).df()

    return find
