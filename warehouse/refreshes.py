"""From which day a build must redo the histories and features: the first on which the core tables have changed."""

from duckdb import DuckDBPyConnection

from warehouse.database import has_table, scalar

# With more matches to redo than either of these, replacing their rows is slower than building all of them.
MOST_MATCHES, LARGEST_SHARE = 400_000, 0.6

# A player or an event counts on the day of each row that names it, and the filter's constants before any day.
_DAY_HASHES = """
    with player_hashes as materialized (select player_id, hash(players) as row_hash from core.players),
    match_days as materialized (select match_id, least(played_order, known_order) as moment from core.matches),
    facts as (
        select least(played_order, known_order) as moment, hash(matches, one.row_hash, other.row_hash, event.row_hash)
        from core.matches
        inner join player_hashes as one on matches.player1_id = one.player_id
        inner join player_hashes as other on matches.player2_id = other.player_id
        inner join (select event_id, hash(events) as row_hash from core.events) as event using (event_id)
        union all
        select known_order, hash(rankings, row_hash) from core.rankings left join player_hashes using (player_id)
        union all
        select moment, hash(odds) from core.odds inner join match_days using (match_id)
        union all
        select moment, hash(market_prices) from core.market_prices inner join match_days using (match_id)
        union all
        select moment, hash(serve_statistics) from core.serve_statistics inner join match_days using (match_id)
        union all
        select -2000000000, hash(filter_constants) from store.filter_constants
    )
    select cast(floor(moment / 100) as integer) as day, sum(cast(row_hash as hugeint)) as day_hash
    from facts as facts (moment, row_hash)
    group by all
"""


def can_refresh(connection: DuckDBPyConnection, project_hash: str) -> bool:
    """Whether the histories are as a whole build of this project left them. Linking alone does not touch them."""
    if not has_table(connection, "lineage", "core_days"):
        return False
    query = """
        select bool_and(project_hash is not distinct from ? and (stage = 'linking' or build_number = hashed_build))
        from store.builds, (select max(build_number) as hashed_build from lineage.core_days)
        where build_number >= hashed_build
    """
    return bool(scalar(connection, query, [project_hash]))


def hash_core(connection: DuckDBPyConnection) -> None:
    connection.execute(f"create or replace table lineage.new_core_days as {_DAY_HASHES}")


def first_changed_moment(connection: DuckDBPyConnection) -> int | None:
    """On the features' clock. None if so much follows it that everything should be rebuilt."""
    moment = scalar(
        connection,
        """
        select 100 * coalesce(min(day), (select max(day) + 1 from lineage.new_core_days))
        from lineage.core_days as earlier full join lineage.new_core_days as later using (day)
        where earlier.day_hash is distinct from later.day_hash
        """,
    )
    [(later, count)] = connection.execute(
        "select count(*) filter (played_order >= ?), count(*) from core.matches", [moment]
    ).fetchall()
    return int(moment) if moment > 0 and later <= min(MOST_MATCHES, LARGEST_SHARE * count) else None


def keep_hashes(connection: DuckDBPyConnection) -> None:
    """Call it once the whole project is built from the core tables that were hashed."""
    connection.execute("""
        create or replace table lineage.core_days as
        select *, (select max(build_number) from store.builds) as build_number from lineage.new_core_days;
        drop table lineage.new_core_days
    """)
