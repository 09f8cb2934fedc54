"""What the gate found."""

from dataclasses import astuple, dataclass

from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import utc_now
from courtcast.warehouse.errors import CourtcastError


@dataclass(frozen=True)
class CheckResult:
    table_name: str
    column_name: str
    expectation: str
    success: bool
    observed: str
    examples: str


@dataclass(frozen=True)
class GateReport:
    subject: str
    results: tuple[CheckResult, ...]
    docs_url: str

    @property
    def failures(self) -> tuple[CheckResult, ...]:
        return tuple(result for result in self.results if not result.success)

    @property
    def verdict(self) -> str:
        return f"{len(self.failures) or 'None'} of {len(self.results)} data expectations failed."

    def accept(self, connection: DuckDBPyConnection) -> None:
        """Store the results if all passed, and otherwise raise."""
        if not self.failures:
            now, insert = utc_now(), "insert into store.gate_results values (?, ?, ?, ?, ?, ?)"
            connection.executemany(insert, [(now, *astuple(result)[:-1]) for result in self.results])
            return
        lines = [self.verdict]
        for failure in self.failures:
            lines += [
                "",
                f"{failure.table_name}, column {failure.column_name}",
                f"  Expected: {failure.expectation}",
                f"  Found: {failure.observed}",
                *(f"    {line}" for line in failure.examples.splitlines()),
            ]
        raise CourtcastError("\n".join([*lines, "", f"The Data Docs are {self.docs_url}"]))
