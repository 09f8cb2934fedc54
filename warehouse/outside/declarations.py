"""What the settings say of each outside table, and whether it has changed since it was loaded."""

import glob
import hashlib
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from courtcast.warehouse import aliases
from courtcast.warehouse.database import connect, has_table
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.settings import SETTINGS_FILE, TableSettings, load_settings
from courtcast.warehouse.sources.file_bytes import sha256_of

# A column of the key that is called one of these holds names to look up.
_NAME_COLUMNS = {
    "player": ("player", "player_name", "player_id", "name"),
    "opponent": ("opponent", "opponent_name", "opponent_id"),
    "venue": ("venue", "venue_key", "tournament", "event", "city", "location"),
}


@dataclass(frozen=True)
class Meaning:
    """The part of a declaration that the features' versions follow. `names` has the column for each kind of name."""

    known_at: str
    key: list[str]
    names: dict[str, str]
    types: dict[str, str]
    tour: str


@dataclass(frozen=True)
class OutsideTable:
    name: str
    settings: TableSettings

    @property
    def place(self) -> str:
        return f"{SETTINGS_FILE}, [tables.{self.name}]"

    @property
    def declaration(self) -> str:
        return json.dumps(asdict(self.settings))

    @property
    def meaning(self) -> Meaning:
        known_at, key = column_name(self.settings.known_at), list(map(column_name, self.settings.key))
        stated = {kind: column_name(column) for kind in _NAME_COLUMNS if (column := getattr(self.settings, kind))}
        usual = {
            kind: column
            for kind, columns in _NAME_COLUMNS.items()
            for column in reversed(key)
            if column in columns and column not in stated.values()
        }
        names = usual | stated
        others = [column for column in key if column not in (known_at, *names.values())]
        types = {column_name(column): kind for column, kind in self.settings.types.items()}
        return Meaning(known_at, others, names, types, self.settings.tour.lower())

    def files(self) -> list[Path]:
        path = self.settings.path
        found = [path] if Path(path).exists() else sorted(glob.glob(path))  # noqa: PTH207
        return [Path(name) for name in found if Path(name).is_file() and not Path(name).name.startswith("~$")]

    def hashes(self, warehouse: DuckDBPyConnection) -> dict[str, str]:
        """Of each file, or of the table. Empty if there is none."""
        if not self.settings.table:
            return {file.as_posix(): sha256_of(file) for file in self.files()}
        if self.settings.path and not self.files():
            return {}
        with self.opened(warehouse) as rows:
            summary = rows.set_alias("given").aggregate("count(*), sum(hash(given))").fetchall(), rows.columns
        return {self.settings.table: hashlib.sha256(repr(summary).encode()).hexdigest()}

    @contextmanager
    def opened(self, warehouse: DuckDBPyConnection) -> Iterator[DuckDBPyRelation]:
        path = self.settings.path
        try:
            with connect(Path(path), read_only=True) if path else nullcontext(warehouse) as connection:
                yield connection.table(self.settings.table)
        except duckdb.Error as error:
            raise CourtcastError(f"{self.place}: {str(error).splitlines()[0]}") from error


def column_name(header: str) -> str:
    return re.sub(r"[\W_]+", "_", header.lower()).strip("_") or "column"


def declared_tables() -> list[OutsideTable]:
    return [OutsideTable(name, settings) for name, settings in sorted(load_settings().tables.items())]


def loaded_hashes(connection: DuckDBPyConnection, table: OutsideTable) -> dict[str, str]:
    """Empty unless it was loaded as it is now declared."""
    query = "select file, sha256 from raw.outside_files where table_name = ? and declaration = ? order by file"
    is_kept = has_table(connection, "raw", "outside_files")
    return dict(connection.execute(query, [table.name, table.declaration]).fetchall()) if is_kept else {}


def changed_tables(connection: DuckDBPyConnection) -> Iterator[str]:
    """Those that the warehouse holds, with other rows than they now have. One that cannot be read is passed over."""
    for table in declared_tables():
        with suppress(CourtcastError):
            if (loaded := loaded_hashes(connection, table)) and table.hashes(connection) not in ({}, loaded):
                yield table.name


def tables_hash(connection: DuckDBPyConnection) -> str:
    """Changes with their rows, and with the corrections of names. A file that is gone counts as it was loaded."""
    return _hash_of(connection, lambda table: table.hashes(connection) or loaded_hashes(connection, table))


def loaded_tables_hash(connection: DuckDBPyConnection) -> str:
    return _hash_of(connection, lambda table: loaded_hashes(connection, table))


def _hash_of(connection: DuckDBPyConnection, hashes: Callable[[OutsideTable], dict[str, str]]) -> str:
    parts = [(table.declaration, sorted(hashes(table).items())) for table in declared_tables()]
    return hashlib.sha256(repr((parts, parts and aliases.listed(connection))).encode()).hexdigest()[:16]
