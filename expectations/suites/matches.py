"""Matches: keys, value sets, and sides that do not give the result away."""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from expectations.checks import Check, Table

VALUE_SETS: dict[str, tuple[object, ...]] = {
    "tour": ("atp", "wta", "other"),
    "level": ("slam", "masters", "tour", "finals", "team", "challenger", "itf"),
    "surface": ("hard", "clay", "grass", "carpet", "unknown"),
    "status": ("completed", "retired", "walkover", "defaulted", "unknown", "scheduled"),
    "best_of": (1, 3, 5),
}
REQUIRED = ("match_id", "tour", "season", "match_date", "player1_id", "player2_id", "status")
# Wide enough that a hundred seasons of fair coin tosses fail once in 15,000 warehouses.
STANDARD_ERRORS = 5


def matches_table(connection: DuckDBPyConnection) -> Table:
    return Table(connection, "analytics.matches", "analytics.matches", key="match_id")


def match_checks(connection: DuckDBPyConnection) -> Iterator[Check]:
    matches = matches_table(connection)
    yield matches.unique("match_id")
    for column in REQUIRED:
        yield matches.not_null(column)
    for column, values in VALUE_SETS.items():
        yield matches.one_of(column, values)
    yield matches.forbid(
        "player2_id",
        "Nobody plays against themselves.",
        "player1_id = player2_id",
        show="player1_id, player2_id",
    )
    yield matches.forbid(
        "player1_won",
        "A completed match has a winner, and a scheduled one has none.",
        "status = 'completed' and player1_won is null or status = 'scheduled' and player1_won is not null",
        show="status, player1_won",
    )
    yield _sides_are_fair(matches)


def _sides_are_fair(matches: Table) -> Check:
    # Rematches may repeat both sides and result, so the sample size is the number of pairings.
    shares = matches.query(f"""
        with seasons as (
            select
                tour,
                season,
                count(*) as matches,
                count_if(player1_won) as wins,
                count(distinct hash(player1_id, player2_id)) as pairings
            from analytics.matches
            where player1_won is not null
            group by all
        )
        select
            tour,
            season,
            sum(matches)::bigint as match_count,
            sum(wins) / sum(matches) as player1_share,
            abs(player1_share - 0.5) as gap,
            {STANDARD_ERRORS} * 0.5 / sqrt(sum(pairings)) as allowed_gap
        from seasons
        group by rollup (tour, season)
        having match_count > 0
        order by all
    """)
    return matches.at_most(
        "player1_won",
        "Player 1 wins about half of the matches: overall, on each tour and in each season.",
        shares,
        "gap",
        "allowed_gap",
        matches.rows_in_group(["tour", "season"], show="player1_id, player2_id, player1_won"),
    )
