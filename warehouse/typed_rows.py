"""Which rows of the plain layout the resolver has yet to read, and which it has refused."""

from collections.abc import Sequence
from datetime import datetime

from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import has_table, scalar, utc_now

# A file that brings more new rows is an archive, whose names are better linked by its matches.
MOST_TYPED_ROWS = 1000
UNREAD = "its names have yet to be looked up: run `courtcast build`"


def hold_new_rows(connection: DuckDBPyConnection) -> None:
    """Keep newly typed rows out of any build until they are read, so that a slip never becomes a player."""
    connection.execute(
        """
        insert into store.typed_rows by name
        select row_key, if(bool_and(is_typed), $unread, null) as fault, bool_and(is_typed) as has_meaning,
            $now as read_at
        from (
            select row_key, count(*) over (partition by file_id) <= $most as is_typed
            from store.plain_row_keys anti join store.typed_rows using (row_key)
        )
        group by row_key
        """,
        {"unread": UNREAD, "now": utc_now(), "most": MOST_TYPED_ROWS},
    )
    connection.execute("delete from store.typed_rows where row_key not in (select row_key from store.plain_row_keys)")


def hold_again(connection: DuckDBPyConnection, spellings: Sequence[str]) -> None:
    """The rows that have one of these names or titles."""
    connection.execute(
        """
        update store.typed_rows set fault = ?, has_meaning = true
        where row_key in (
            select row_key from staging.stg_plain_cells where list_has_any([winner, loser, tournament], ?)
        )
        """,
        [UNREAD, ["", *spellings]],
    )


def has_held_rows(connection: DuckDBPyConnection) -> bool:
    """Refused rows count, since a correction or a later file may settle them."""
    return bool(scalar(connection, "select count(fault) from store.typed_rows"))


def release_if_alone(connection: DuckDBPyConnection) -> None:
    """With no other results, there is nobody whom a name could mean."""
    query = """
        select exists (from raw.files where ends_with(layout, '_matches') and source <> 'plain')
        or exists (from store.typed_rows where fault is null)
    """
    if not scalar(connection, query):
        connection.execute("update store.typed_rows set fault = null, has_meaning = false")


def can_be_read(connection: DuckDBPyConnection) -> bool:
    """Whether dbt has built what the resolver needs."""
    needed = ("serving.player_names", "serving.event_names", "staging.stg_plain_cells", "staging.stg_placed_bets")
    return all(has_table(connection, *name.split(".")) for name in needed)


def refused_since(connection: DuckDBPyConnection, moment: datetime) -> list[str]:
    """The typed results and the bets, each with its place and reason."""
    if not has_table(connection, "store", "typed_rows"):
        return []
    query = """
        select format('{} line {}: {}.', label, line, fault) from (
            select label, line, fault
            from store.typed_rows inner join store.plain_row_keys using (row_key) inner join raw.files using (file_id)
            where read_at >= $moment and fault <> $unread
            union all
            select label, line, fault from store.placed_bets inner join raw.files on file = label
            where loaded_at >= $moment and fault is not null
        )
        order by label, line
    """
    return [line for (line,) in connection.execute(query, {"moment": moment, "unread": UNREAD}).fetchall()]
