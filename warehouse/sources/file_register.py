"""What has been loaded and from where: `raw.files` and `raw.file_paths`, held in memory during a run.

Rows belong to a file's content, and stay for as long as any path is known to hold that content. That is
what makes copies, renames and the order of loading irrelevant.
"""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

CARRIED_MARK = " [carried from "


@dataclass(frozen=True)
class Content:
    """A text file or one sheet, as it was read."""

    file_id: int
    sheet: str | None
    layout: str
    source: str
    tour: str | None
    sha256: str
    date_order: str | None
    is_simulated: bool
    row_count: int
    loaded_at: datetime
    column_mapping: str | None = None  # The user's, as JSON, where it could matter.
    is_carried: bool = False  # What is left of an earlier version of an ongoing file.
    encoding: str | None = None  # Unless it is UTF-8.

    @property
    def reading(self) -> tuple[str | None, ...]:
        return (self.date_order, self.encoding, self.column_mapping)


@dataclass(frozen=True)
class Sighting:
    """A path at which some content was seen."""

    file_id: int
    path: str
    label: str
    states_tour: bool
    stated_date_order: str | None
    modified_at: datetime
    stated_encoding: str | None = None


class FileRegister:
    def __init__(self, connection: DuckDBPyConnection) -> None:
        self.contents: dict[int, Content] = {}
        self.sightings: list[Sighting] = []
        exists = connection.execute(
            "select 1 from duckdb_tables() where database_name = current_database() "
            "and schema_name = 'raw' and table_name = 'file_paths'"
        ).fetchall()
        if exists:
            # A file in format 2, opened only to be read, lacks the columns that have a default.
            files = _records(connection, "select * exclude (path, label, modified_at) from raw.files")
            self.contents = {record["file_id"]: Content(**record) for record in files}
            self.sightings = [Sighting(**record) for record in _records(connection, "from raw.file_paths")]

    def at(self, path: Path) -> list[tuple[Sighting, Content]]:
        wanted = str(path)
        return [(seen, self.contents[seen.file_id]) for seen in self.sightings if seen.path == wanted]

    def under(self, path: Path) -> list[Sighting]:
        """At that path, or anywhere in that folder."""
        return [seen for seen in self.sightings if _is_under(seen, path)]

    def move(self, moves: Mapping[Path, Path]) -> None:
        """Give files, or folders of them, their new paths."""
        for position, seen in enumerate(self.sightings):
            if old := next((old for old in moves if _is_under(seen, old)), None):
                path = str(moves[old]) + seen.path.removeprefix(str(old))
                sheet = seen.label.rpartition(Path(seen.path).name)[2] if seen.label.endswith("]") else ""
                label = path.removeprefix(f"{Path.cwd()}{os.sep}") + sheet
                self.sightings[position] = replace(seen, path=path, label=label)

    def with_hash(self, sha256: str) -> list[tuple[Sighting, Content]]:
        pairs = ((seen, self.contents[seen.file_id]) for seen in self.sightings)
        return [(seen, content) for seen, content in pairs if content.sha256 == sha256]

    def main_sighting(self, file_id: int) -> Sighting:
        """The copy that `raw.files` names: the first by path, whichever was loaded first."""
        return min((seen for seen in self.sightings if seen.file_id == file_id), key=lambda seen: seen.path)

    def next_file_id(self) -> int:
        return max(self.contents, default=0) + 1

    def forget_moved(self, file_id: int) -> None:
        """Content that turns up at a new path and is gone from an old one was renamed."""
        self.sightings = [seen for seen in self.sightings if seen.file_id != file_id or Path(seen.path).exists()]

    def supersede_readings(self, new: Content) -> None:
        """Copies of a file follow it when it is read again with other options."""
        stale = {
            old.file_id
            for old in self.contents.values()
            if (old.sha256, old.sheet, old.tour) == (new.sha256, new.sheet, new.tour) and old.reading != new.reading
        }
        self.sightings = [
            replace(seen, file_id=new.file_id) if seen.file_id in stale else seen for seen in self.sightings
        ]

    def drop_unseen(self) -> list[Content]:
        """Remove, and return, the contents that no path holds any more."""
        held = {seen.file_id for seen in self.sightings}
        return [self.contents.pop(file_id) for file_id in list(self.contents) if file_id not in held]

    def save(self, connection: DuckDBPyConnection) -> None:
        import pyarrow as pa

        files = []
        for content in self.contents.values():
            main = self.main_sighting(content.file_id)
            files.append(vars(content) | {"path": main.path, "label": main.label, "modified_at": main.modified_at})
        for table, records in (("files", files), ("file_paths", [vars(seen) for seen in self.sightings])):
            connection.register("new_records", pa.Table.from_pylist(records))
            connection.execute(f"delete from raw.{table}; insert into raw.{table} by name from new_records")
            connection.unregister("new_records")


def _is_under(seen: Sighting, path: Path) -> bool:
    return seen.path == str(path) or seen.path.startswith((f"{path}{os.sep}", f"{path}{CARRIED_MARK}"))


def _records(connection: DuckDBPyConnection, query: str) -> list[dict[str, Any]]:
    names = [column[0] for column in connection.execute(query).description]
    return [dict(zip(names, row, strict=True)) for row in connection.fetchall()]
