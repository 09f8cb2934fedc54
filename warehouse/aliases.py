"""The user's corrections of what a player's or an event's name means."""

from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import has_table, scalar


def meanings(connection: DuckDBPyConnection, kind: str) -> dict[str, str]:
    """By key. `kind` is "player" or "event"."""
    return {key: meaning for found, key, _, meaning in listed(connection) if found == kind}


def listed(connection: DuckDBPyConnection) -> list[tuple[str, str, str, str]]:
    """Each one's kind, key, spelling and meaning. A warehouse that was never upgraded has none."""
    is_kept = has_table(connection, "store", "aliases")
    return connection.execute("from store.aliases order by all").fetchall() if is_kept else []


def remember(connection: DuckDBPyConnection, kind: str, key: str, spelling: str, meaning: str) -> None:
    forget(connection, kind, key)
    connection.execute("insert into store.aliases values (?, ?, ?, ?)", [kind, key, spelling, meaning])


def forget(connection: DuckDBPyConnection, kind: str, key: str) -> bool:
    """Return whether there was one."""
    return bool(scalar(connection, "delete from store.aliases where kind = ? and alias_key = ?", [kind, key]))
