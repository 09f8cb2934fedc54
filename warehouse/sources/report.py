"""What an ingest did."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Outcome = Literal["new", "replaced", "unchanged", "copy"]


@dataclass(frozen=True)
class FileResult:
    """A text file or one sheet. `rows` is how many it holds, whether or not they were loaded this time."""

    path: Path
    label: str
    source: str
    layout: str
    tour: str | None
    outcome: Outcome
    rows: int
    is_named: bool  # Rather than found in a folder.


@dataclass(frozen=True)
class IngestReport:
    files: list[FileResult]
    skipped: list[tuple[Path, str]]
    notes: list[str]
    removal_note: str
    register_changed: bool = False

    @property
    def rows_changed(self) -> bool:
        """Whether anything built from `raw` is out of date."""
        return any(file.outcome in ("new", "replaced") for file in self.files)

    @property
    def changed(self) -> bool:
        """Whether anything was written. A new copy adds no rows, but its path has to be remembered."""
        return self.rows_changed or self.register_changed
