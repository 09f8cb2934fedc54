"""From which day a build must redo the histories and features: the first on which the core tables have changed."""

from datetime import date

from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import has_table, scalar

# With more matches to redo than either of these, replacing their rows is slower than building all of them.
MOST_MATCHES, LARGEST_SHARE = 400_000, 0.6


def can_refresh(connection: DuckDBPyConnection, definitions_hash: str) -> bool:
    """Whether the histories are as a whole build of these definitions left them. Linking does not touch them."""
    if not has_table(connection, "lineage", "core_days"):
        return False
    query = """
        select bool_and(coalesce(project_hash, '') ^@ ? and (stage = 'linking' or build_number = hashed_build))
        from store.builds, (select max(build_number) as hashed_build from lineage.core_days)
        where build_number >= hashed_build
    """
    return bool(scalar(connection, query, [definitions_hash]))


def hash_core(connection: DuckDBPyConnection) -> None:
    connection.execute("create or replace table lineage.new_core_days as from core.day_hashes")


def first_changed_day(connection: DuckDBPyConnection) -> tuple[date, int] | None:
    """The day, and its start on the features' clock. None if so much follows that everything should be rebuilt."""
    [(day, moment)] = connection.execute("""
        select day, day_start
        from lineage.core_days as earlier full join lineage.new_core_days as later using (day, day_start)
        -- If no day has changed, the last is redone.
        order by if(earlier.day_hash is distinct from later.day_hash, day, null) nulls last, day desc limit 1
    """).fetchall()
    [(later, count)] = connection.execute(
        "select count(*) filter (played_order >= ?), count(*) from core.matches", [moment]
    ).fetchall()
    return (day, moment) if moment > 0 and later <= min(MOST_MATCHES, LARGEST_SHARE * count) else None


def keep_hashes(connection: DuckDBPyConnection) -> None:
    """Call it once the whole project is built from the core tables that were hashed."""
    connection.execute("""
        create or replace table lineage.core_days as
        select *, (select max(build_number) from store.builds) as build_number from lineage.new_core_days;
        drop table lineage.new_core_days
    """)
