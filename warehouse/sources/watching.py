"""The files and folders that a retrain looks at, and finding them again in a project that was moved or copied."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import has_table, scalar
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.publishing import work_folder
from courtcast.warehouse.sources.file_register import FileRegister

MISSING_ADVICE = (
    "If a folder has moved, run `courtcast retrain NEW_PLACE`. To stop watching it and keep its rows, "
    "run `courtcast retrain --unwatch FOLDER`."
)


@dataclass(frozen=True)
class Watchlist:
    """The paths and the register as they are now. `moves` gives the new place of those that came with the project."""

    paths: list[Path]
    register: FileRegister
    moves: dict[Path, Path]

    @property
    def present(self) -> list[Path]:
        return [path for path in self.paths if path.exists()]

    @property
    def missing_folders(self) -> list[Path]:
        """Deleting a loaded file is usual. Losing its folder means that new results go unseen."""
        gone = [path for path in self.paths if not path.exists() and self.register.under(path)]
        folders = {path.parent if self.register.at(path) else path for path in gone}
        return sorted(folder for folder in folders if not folder.exists())


def watchlist(connection: DuckDBPyConnection, warehouse: Path) -> Watchlist:
    """Works on a read-only connection. `warehouse` is the published file."""
    paths, register = _stored_paths(connection), FileRegister(connection)
    warehouse = warehouse.resolve()
    home = has_table(connection, "store", "home") and scalar(connection, "select warehouse from store.home")
    before = Path(home) if home else _inferred_home(register, warehouse)
    moves = {}
    for path in paths if before.parent != warehouse.parent else ():
        if _has_come_along(path, register, before, warehouse):
            moves[path] = _beside(path, before, warehouse)
    register.move(moves)
    return Watchlist(sorted({moves.get(path, path) for path in paths}), register, moves)


def settle(connection: DuckDBPyConnection, warehouse: Path) -> bool:
    """Record where the warehouse and its files now are. Return whether any file had moved."""
    watched = watchlist(connection, warehouse)
    if watched.moves:
        watched.register.save(connection)
        connection.execute("delete from store.watched_paths")
        watch(connection, watched.paths)
    connection.execute("delete from store.home")
    connection.execute("insert into store.home values (?)", [str(warehouse)])
    _mark(warehouse, warehouse).touch()
    return bool(watched.moves)


def watch(connection: DuckDBPyConnection, paths: Sequence[Path]) -> bool:
    """Return whether any path is new."""
    new = {path.resolve() for path in paths} - set(_stored_paths(connection))
    for path in sorted(new):
        connection.execute("insert into store.watched_paths values (?)", [str(path)])
    return bool(new)


def unwatch(connection: DuckDBPyConnection, paths: Sequence[Path]) -> None:
    """Stop watching these paths and those inside them. Their rows stay."""
    watched = _stored_paths(connection)
    for path in paths:
        if not (inside := [str(old) for old in watched if old.is_relative_to(path.resolve())]):
            raise CourtcastError(f"{path} is not watched. These are: {', '.join(map(str, watched)) or 'none'}.")
        connection.execute("delete from store.watched_paths where list_contains(?, path)", [inside])


def _stored_paths(connection: DuckDBPyConnection) -> list[Path]:
    return [Path(path) for (path,) in connection.execute("from store.watched_paths order by path").fetchall()]


def _has_come_along(path: Path, register: FileRegister, before: Path, warehouse: Path) -> bool:
    if path.is_relative_to(before.parent) and _mark(before, warehouse).exists():
        return True
    is_warehouse_alone = path.exists() and not before.exists() and not _mark(before, warehouse).exists()
    files = (_beside(Path(seen.path), before, warehouse) for seen in register.under(path))
    return not is_warehouse_alone and any(file.exists() for file in files)


def _beside(path: Path, before: Path, warehouse: Path) -> Path:
    return (warehouse.parent / os.path.relpath(path, before.parent)).resolve()


def _mark(home: Path, warehouse: Path) -> Path:
    """Left in the work folder at each home. Found at another, it shows that the whole folder came, not one file."""
    return work_folder(warehouse) / f"home-{hashlib.sha256(bytes(home)).hexdigest()[:12]}"


def _inferred_home(register: FileRegister, warehouse: Path) -> Path:
    """Format 2 does not say where it was written. Its files lie here as they lay around that place."""
    files = [Path(seen.path) for seen in register.sightings]
    if not any(file.is_relative_to(warehouse.parent) and file.exists() for file in files):
        for file in files:
            for folder in reversed(file.parents):
                home = folder / warehouse.name
                if (home.exists() or not file.exists()) and _beside(file, home, warehouse).exists():
                    return home
    return warehouse
