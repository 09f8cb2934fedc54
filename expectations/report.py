"""What the gate found."""

import logging
from dataclasses import astuple, dataclass

from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import utc_now
from courtcast.warehouse.errors import CourtcastError

log = logging.getLogger("courtcast")


@dataclass(frozen=True)
class CheckResult:
    table_name: str
    column_name: str
    expectation: str
    success: bool
    observed: str
    examples: str
    is_critical: bool = True

    def __str__(self) -> str:
        lines = [f"{self.table_name}, column {self.column_name}", f"  Expected: {self.expectation}"]
        return "\n".join([*lines, f"  Found: {self.observed}", *(f"    {line}" for line in self.examples.splitlines())])


@dataclass(frozen=True)
class GateReport:
    subject: str
    results: tuple[CheckResult, ...]
    docs_url: str

    @property
    def failures(self) -> tuple[CheckResult, ...]:
        return tuple(result for result in self.results if result.is_critical and not result.success)

    @property
    def verdict(self) -> str:
        return f"{len(self.failures) or 'None'} of {len(self.results)} data expectations failed."

    def accept(self, connection: DuckDBPyConnection) -> None:
        """Store the results, unless a critical expectation has failed."""
        if self.failures:
            lines = [self.verdict, *map(str, self.failures), f"The Data Docs are {self.docs_url}"]
            raise CourtcastError("\n\n".join(lines))
        now, insert = utc_now(), "insert into store.gate_results values (?, ?, ?, ?, ?, ?)"
        connection.executemany(insert, [(now, *astuple(result)[:5]) for result in self.results])
        for result in self.results:
            if not result.success:
                log.warning("Warning: %s", result)
