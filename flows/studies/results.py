"""A study's tables: the paper's figures beside ours."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.serving.tables import Table
from courtcast.warehouse.database import append

FUTURE_LABEL = "trains on the future"
# With more measures than this, a line per row would be too wide.
MOST_MEASURES_ACROSS = 3
# A longer table's intervals are stored, but not printed.
MOST_ROWS_WITH_INTERVALS = 20


@dataclass(frozen=True)
class Result:
    """One figure. `paper` is None where the paper has none; `low` and `high` are our 95% interval."""

    row: str
    measure: str
    ours: float | None
    paper: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class ResultTable:
    """`name` is the paper's, such as `Table 3`."""

    name: str
    title: str
    results: Sequence[Result]
    trains_on_future: bool = False
    note: str = ""

    @property
    def heading(self) -> str:
        return f"{self.name}: {self.title}" + (f" ({FUTURE_LABEL})" if self.trains_on_future else "")

    def body(self) -> Table:
        measures = list(dict.fromkeys(result.measure for result in self.results))
        is_brief = len({result.row for result in self.results}) <= MOST_ROWS_WITH_INTERVALS
        shows_intervals = is_brief and any(result.low is not None for result in self.results)
        is_across = len(measures) <= MOST_MEASURES_ACROSS and not shows_intervals
        return _line_per_row(self.results, measures) if is_across else _line_per_figure(self.results)


def store_results(connection: DuckDBPyConnection, run_id: int, study: str, tables: Sequence[ResultTable]) -> None:
    rows = pd.DataFrame(
        asdict(result) | {"table_name": table.name, "title": table.title, "trains_on_future": table.trains_on_future}
        for table in tables
        for result in table.results
    )
    rows = rows.astype(dict.fromkeys(["ours", "paper", "low", "high"], float))
    rows = rows.rename(columns={"row": "row_name", "low": "ours_low", "high": "ours_high"})
    append(connection, "store.study_results", rows.assign(run_id=run_id, study=study, position=rows.index + 1))


def _line_per_figure(results: Sequence[Result]) -> Table:
    return Table(
        ["row", "measure", "paper", "ours", "difference", "ours_low", "ours_high"],
        [[one.row, one.measure, *_compared(one), _number(one.low), _number(one.high)] for one in results],
    )


def _line_per_row(results: Sequence[Result], measures: Sequence[str]) -> Table:
    figures = {(result.row, result.measure): _compared(result) for result in results}
    return Table(
        ["row", *(column for measure in measures for column in (f"{measure}: paper", "ours", "difference"))],
        [
            [row, *(value for measure in measures for value in figures.get((row, measure), [None] * 3))]
            for row in dict.fromkeys(result.row for result in results)
        ],
    )


def _compared(result: Result) -> list[float | None]:
    paper, ours = _number(result.paper), _number(result.ours)
    if isinstance(ours, int) and paper is not None and float(paper).is_integer():
        paper = int(paper)
    return [paper, ours, None if paper is None or ours is None else ours - paper]


def _number(value: float | None) -> float | None:
    return None if value is None or math.isnan(value) else value
