"""Matches: keys, value sets, and sides that do not give the result away."""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from courtcast.expectations.suite import RowSuite, Suite, rows_in_group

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


def match_suites(connection: DuckDBPyConnection) -> Iterator[Suite]:
    rows = f"""
        select
            {", ".join(dict.fromkeys([*REQUIRED, *VALUE_SETS]))}, player1_won,
            player1_id = player2_id as is_against_self,
            status = if(player1_won is null, 'completed', 'scheduled') as has_wrong_status
        from analytics.matches
    """
    matches = RowSuite(connection, "matches", "analytics.matches", ["match_id"], rows)
    matches.unique()
    for column in REQUIRED:
        matches.not_null(column)
    for column, values in VALUE_SETS.items():
        matches.one_of(column, values)
    matches.never("player2_id", "Nobody plays against themselves.", "is_against_self", ["player1_id", "player2_id"])
    sentence = "A completed match has a winner, and a scheduled one has none."
    matches.never("player1_won", sentence, "has_wrong_status", ["status", "player1_won"])
    yield matches.reduced()
    yield _fair_sides(connection)


def _fair_sides(connection: DuckDBPyConnection) -> Suite:
    # Rematches may repeat both sides and result, so the sample size is the number of pairings.
    shares = connection.execute(f"""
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
    """).df()
    keys = ["tour", "season"]
    examples = rows_in_group(connection, "analytics.matches", keys, "match_id, player1_id, player2_id, player1_won")
    sides = Suite("fair_sides", "analytics.matches", keys, shares, examples)
    sentence = "Player 1 wins about half of the matches: overall, on each tour and in each season."
    sides.at_most("player1_won", sentence, "gap", "allowed_gap", ["match_count", "player1_share"])
    return sides
