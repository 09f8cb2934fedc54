"""The files and folders that a retrain looks at."""

from collections.abc import Sequence
from pathlib import Path

from duckdb import DuckDBPyConnection


def watch(connection: DuckDBPyConnection, paths: Sequence[Path]) -> None:
    for path in paths:
        connection.execute(
            "insert into store.watched_paths select ? except from store.watched_paths", [str(path.resolve())]
        )


def watched_paths(connection: DuckDBPyConnection) -> list[Path]:
    """The files and folders that were loaded before, and still exist."""
    paths = [Path(path) for (path,) in connection.execute("from store.watched_paths order by path").fetchall()]
    return [path for path in paths if path.exists()]
