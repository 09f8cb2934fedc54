"""A season's volume: signs that its matches were counted twice.

There are only upper limits, because partial and missing seasons are normal. They apply to the
professional tours alone: a club may play as often as it likes.
"""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from expectations.checks import Check
from expectations.suites.matches import matches_table

# Four slams have 508 main-draw matches, and 1,016 when doubled.
MOST_SLAM_MATCHES = 900
# The records since 1968 are about 4,200 and 150.
MOST_TOUR_LEVEL_MATCHES = 4_800
MOST_MATCHES_PER_PLAYER = 200
# A knockout has fewer matches than players. The slack is for faulty draws, which every source has.
MOST_KNOCKOUT_MATCHES_PER_ENTRANT = 1.2
MOST_REPEATED_SHARE = 0.1
SLACK_MATCHES = 20
LONGEST_EVENT_DAYS = 21

_PROFESSIONAL = "(select * from analytics.matches where tour in ('atp', 'wta') and status <> 'scheduled')"


def volume_checks(connection: DuckDBPyConnection) -> Iterator[Check]:
    matches = matches_table(connection)
    examples = matches.rows_in_group(["tour", "season"], show="match_date, tournament, player1_id, player2_id")

    def capped(column: str, sentence: str, summary: str) -> Check:
        return matches.at_most(column, sentence, matches.query(summary), "match_count", "allowed", examples)

    for kind, levels, limit in (
        ("slam", "'slam'", MOST_SLAM_MATCHES),
        ("tour-level", "'slam', 'masters', 'tour', 'finals'", MOST_TOUR_LEVEL_MATCHES),
    ):
        yield capped(
            "season",
            f"A tour's season has at most {limit:,} {kind} main-draw matches.",
            f"""
            select tour, season, count(*) as match_count, {limit} as allowed
            from {_PROFESSIONAL}
            where level in ({levels}) and is_qualifying is not true
            group by tour, season order by all
            """,
        )
    yield capped(
        "season",
        f"No player has more than {MOST_MATCHES_PER_PLAYER} matches in a season.",
        f"""
        select
            tour, season, arg_max(player_id, played) as busiest_player_id,
            max(played) as match_count, {MOST_MATCHES_PER_PLAYER} as allowed
        from (
            select tour, season, player_id, count(*) as played
            from (select tour, season, unnest([player1_id, player2_id]) as player_id from {_PROFESSIONAL})
            group by all
        )
        group by tour, season order by all
        """,
    )
    yield capped(
        "event_id",
        "A season's knockout draws have about one match per entrant, or fewer.",
        f"""
        select
            tour, season, sum(played)::bigint as match_count,
            ({MOST_KNOCKOUT_MATCHES_PER_ENTRANT} * sum(entrants))::bigint + {SLACK_MATCHES} as allowed
        from (
            select
                tour, season, count(*) as played,
                len(list_distinct(list(hash(player1_id)) || list(hash(player2_id)))) as entrants
            from {_PROFESSIONAL}
            where regexp_full_match(round, '[QR][0-9]+|QF|SF|F') and level is distinct from 'team'
            group by tour, season, event_id, is_qualifying
            -- Anything longer is a league, or several events under one name.
            having date_diff('day', min(match_date), max(match_date)) <= {LONGEST_EVENT_DAYS}
        )
        group by tour, season order by all
        """,
    )
    yield capped(
        "match_date",
        f"At most {MOST_REPEATED_SHARE:.0%} of a season's matches repeat another's players, day and round.",
        f"""
        select
            tour, season,
            count(*) - count(distinct hash(
                least(player1_id, player2_id), greatest(player1_id, player2_id), match_date, round
            )) as match_count,
            ({MOST_REPEATED_SHARE} * count(*))::bigint + {SLACK_MATCHES} as allowed
        from {_PROFESSIONAL}
        group by tour, season order by all
        """,
    )
