"""Opening the warehouse file, and the version of its format."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from weakref import WeakSet

import duckdb
from duckdb import DuckDBPyConnection

from courtcast.warehouse.artifacts import rename_stored_classes
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources.raw_tables import create_raw_tables

FIRST_FORMAT, FORMAT_VERSION = 2, 6
_FORMATS = Path(__file__).with_name("formats")
DEFAULT_MEMORY_LIMIT = "2500MB"

_connections: WeakSet[DuckDBPyConnection] = WeakSet()


def connect(path: Path, read_only: bool = False) -> DuckDBPyConnection:
    """Open the file so that it stays readable by DuckDB 1.x, and nothing is downloaded."""
    config: dict[str, Any] = {
        "storage_compatibility_version": "v1.0.0",
        "autoinstall_known_extensions": False,
        "memory_limit": os.environ.get("COURTCAST_MEMORY_LIMIT", DEFAULT_MEMORY_LIMIT),
    }
    connection = duckdb.connect(str(path), read_only=read_only, config=config)
    _connections.add(connection)
    # DuckDB's nested-loop plan for an as-of join that it thinks is small can take minutes.
    connection.execute("set enable_progress_bar = false; set asof_loop_join_threshold = 0")
    return connection


def building_memory(connection: DuckDBPyConnection) -> dict[str, str]:
    """The variables that dbt's profile reads. DuckDB fills its limit, so a small build gets a small one."""
    if "COURTCAST_MEMORY_LIMIT" in os.environ:
        return {}
    rows = scalar(connection, "select coalesce(sum(row_count), 0) from raw.files where ends_with(layout, '_matches')")
    for_rows = min(rows // 1000, 6000)
    # Each thread needs some that cannot spill.
    for_threads = 150 * max(int(scalar(connection, "select current_setting('threads')")), 2)
    return {
        "COURTCAST_MEMORY_LIMIT": f"{for_rows + for_threads}MB",
        "COURTCAST_POOLED_MEMORY": f"{min(for_rows // 2, 1500)}MB",
    }


def require_file(path: Path) -> None:
    if not path.is_file():
        raise CourtcastError(
            f"There is no warehouse at {path}. Run `courtcast run PATH` or `courtcast run --demo`, "
            "or name another with --warehouse."
        )
    if not os.access(path, os.R_OK):
        raise CourtcastError(f"You may not read {path}. Check its permissions.")


@contextmanager
def reading(path: Path) -> Iterator[DuckDBPyConnection]:
    """A read-only connection to a published warehouse."""
    require_file(path)
    with ExitStack() as stack:
        try:
            connection = connect(path, read_only=True)
        except duckdb.Error as error:
            # A notebook's own connection to the file has other settings, and DuckDB then refuses ours.
            if not (is_lock_conflict(error) or isinstance(error, duckdb.ConnectionException)):
                raise not_a_warehouse(path, error) from error
            # Most clients open a file for writing even to read it, which locks other readers out.
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            connection = connect(Path(shutil.copy(path, folder)), read_only=True)
        stack.callback(connection.close)
        if format_version(connection, path) is None:
            raise CourtcastError(f"{path} holds no courtcast data yet. Run `courtcast run PATH` first.")
        yield connection


def interrupt_queries() -> None:
    """After Ctrl-C a query runs on in DuckDB's threads, and DuckDB waits for it."""
    for connection in list(_connections):
        with suppress(duckdb.ConnectionException):
            connection.interrupt()


def is_lock_conflict(error: duckdb.Error) -> bool:
    return "lock" in str(error).lower().replace("block", "") or "already open" in str(error)


def not_a_warehouse(path: Path, error: duckdb.Error) -> CourtcastError:
    return CourtcastError(f"{path} cannot be opened as a DuckDB file: {str(error).splitlines()[0]}")


def format_version(connection: DuckDBPyConnection, path: Path) -> int | None:
    """The file's format, or None for a file that courtcast has not set up. A newer one is refused."""
    if not (has_table(connection, "store", "format") and has_table(connection, "store", "issued_match_ids")):
        return None
    version = int(scalar(connection, "select max(version) from store.format"))
    if version < FIRST_FORMAT:
        raise CourtcastError(f"{path} has warehouse format {version}, which was never released. Load its files anew.")
    if version > FORMAT_VERSION:
        raise CourtcastError(
            f"{path} has warehouse format {version}, and this courtcast reads formats up to "
            f"{FORMAT_VERSION}. Upgrade courtcast; the file was left as it is."
        )
    return version


def set_up(connection: DuckDBPyConnection, path: Path) -> None:
    """Bring the stored tables to the current format, by the statements of each format that the file has not reached."""
    reached = format_version(connection, path)
    if reached is None:
        _require_empty(connection, path)
    if reached != FORMAT_VERSION:
        create_raw_tables(connection)
    for version in range(reached + 1 if reached else FIRST_FORMAT, FORMAT_VERSION + 1):
        connection.begin()
        for file in sorted((_FORMATS / str(version)).glob("*.sql")):
            connection.execute(file.read_text(encoding="utf-8"))
        if version == 4:
            rename_stored_classes(connection)
        connection.execute(f"insert into store.format values ({version})")
        connection.commit()


def _require_empty(connection: DuckDBPyConnection, path: Path) -> None:
    found = scalar(
        connection,
        """
        select min(name) from (
            select database_name, internal, schema_name || '.' || table_name as name from duckdb_tables()
            union all select database_name, internal, schema_name || '.' || view_name from duckdb_views()
            union all select database_name, internal, schema_name || '.' || function_name from duckdb_functions()
        )
        where database_name = current_database() and not internal
        """,
    )
    if found:
        raise CourtcastError(
            f"{path} is a database that courtcast did not make (it holds {found}), and was left as it is. "
            "Give the warehouse a file of its own with --warehouse; your database can ATTACH it."
        )


def has_table(connection: DuckDBPyConnection, schema: str, name: str) -> bool:
    query = "select count(*) from information_schema.tables where table_schema = ? and table_name = ?"
    return bool(scalar(connection, query, [schema, name]))


def scalar(connection: DuckDBPyConnection, query: str, parameters: list[Any] | None = None) -> Any:
    """The first value of the first row, or None if there is no row."""
    rows = connection.execute(query, parameters).fetchall()
    return rows[0][0] if rows else None


def append(connection: DuckDBPyConnection, table: str, rows: Any) -> None:
    """Add a frame's rows to a table, matching columns by name."""
    if len(rows):
        connection.register("new_rows", rows)
        connection.execute(f"insert into {table} by name select * from new_rows")
        connection.unregister("new_rows")


def quoted(name: str) -> str:
    """As an identifier in SQL."""
    return '"' + name.replace('"', '""') + '"'


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)
