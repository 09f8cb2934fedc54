"""The user's expectations: a Python file for each suite, with `ROWS` and `EXPECTATIONS`."""

import re
import runpy
from pathlib import Path

import duckdb
import pandas as pd
from great_expectations.core import ExpectationValidationResult
from great_expectations.expectations.expectation import Expectation

from courtcast.expectations.suite import Suite
from courtcast.warehouse.errors import CourtcastError

_COLUMNS_SHOWN = 4
_BOOKKEEPING = {"id", "meta", "notes", "severity", "catch_exceptions", "result_format", "rendered_content"}


class OwnSuite(Suite):
    """It judges the rows themselves, not a summary."""

    def describe(self, position: int, outcome: ExpectationValidationResult) -> str:
        if "unexpected_count" in outcome.result:
            return f"{outcome.result['unexpected_count']:,} of {len(self.frame):,} rows break it"
        return str(outcome.result.get("observed_value", "it holds" if outcome.success else "it does not hold"))[:300]


def own_suite(connection: duckdb.DuckDBPyConnection, file: Path, number: int) -> Suite:
    try:
        defined = runpy.run_path(str(file))
    except Exception as error:
        raise CourtcastError(f"{file} cannot be run: {type(error).__name__}: {error}") from error
    rows, given = defined.get("ROWS"), defined.get("EXPECTATIONS")
    expectations = getattr(given, "expectations", given)  # An ExpectationSuite has them in a list.
    is_list = isinstance(expectations, list | tuple) and all(isinstance(one, Expectation) for one in expectations)
    if not (isinstance(rows, str) and is_list):
        raise CourtcastError(
            f'{file} must set ROWS to a table or a query, such as "outside.injuries", and EXPECTATIONS to a list of '
            "Great Expectations' expectations, or a suite. A file whose name starts with _ is not run."
        )
    frame = _frame(connection, rows.strip().removesuffix(";"), file)
    name = re.sub(r"\W", "_", f"own_{number}_{file.stem}", flags=re.ASCII)
    suite = OwnSuite(name, file.as_posix(), list(frame.columns[:_COLUMNS_SHOWN]), frame)
    for expectation in expectations or ():
        stated = expectation.dict(exclude_defaults=True, exclude=_BOOKKEEPING)
        named = [stated.get(word) for word in ("column", "column_A", "column_B")] + list(stated.get("column_list", ()))
        columns = [column for column in named if column]
        call = f"{type(expectation).__name__}({', '.join(f'{word}={value!r}' for word, value in stated.items())})"
        shown = [column for column in columns if column in frame]
        suite.expect(expectation.copy(), expectation.description or call, ", ".join(columns) or "*", shown)
    return suite


def _frame(connection: duckdb.DuckDBPyConnection, rows: str, file: Path) -> pd.DataFrame:
    is_query = re.search(r"\s", rows)
    try:
        return connection.sql(f"from (\n{rows}\n)" if is_query else f"from {rows}").df()
    except duckdb.Error as error:
        raise CourtcastError(f"{file}: its ROWS cannot be read: {str(error).splitlines()[0]}") from error
