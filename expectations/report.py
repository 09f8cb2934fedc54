"""What the gate found."""

from dataclasses import dataclass

from warehouse.errors import CourtcastError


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
    results: tuple[CheckResult, ...]

    @property
    def failures(self) -> tuple[CheckResult, ...]:
        return tuple(result for result in self.results if not result.success)

    def raise_on_failure(self) -> None:
        if not self.failures:
            return
        lines = [f"{len(self.failures)} of {len(self.results)} data expectations failed."]
        for failure in self.failures:
            lines += [
                "",
                f"{failure.table_name}, column {failure.column_name}",
                f"  Expected: {failure.expectation}",
                f"  Found: {failure.observed}",
                *(f"    {line}" for line in failure.examples.splitlines()),
            ]
        raise CourtcastError("\n".join(lines))
