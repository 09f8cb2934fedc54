"""A season's volume: signs that its matches were counted twice.

There are only upper limits, because partial and missing seasons are normal. They apply to the
professional tours alone: a club may play as often as it likes.
"""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from courtcast.expectations.suite import Suite, rows_in_group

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


def volume_suites(connection: DuckDBPyConnection) -> Iterator[Suite]:
    seasons = connection.execute(f"""
        with totals as (
            select
                tour, season,
                count(*) filter (level = 'slam' and is_qualifying is not true) as slam_matches,
                count(*) filter (level in ('slam', 'masters', 'tour', 'finals') and is_qualifying is not true)
                    as tour_level_matches,
                count(*) - count(distinct hash(
                    least(player1_id, player2_id), greatest(player1_id, player2_id), match_date, round
                )) as repeats,
                ({MOST_REPEATED_SHARE} * count(*))::bigint + {SLACK_MATCHES} as allowed_repeats
            from {_PROFESSIONAL}
            group by tour, season
        ),
        busiest as (
            select tour, season, arg_max(player_id, played) as busiest_player_id, max(played) as busiest_player_matches
            from (
                select tour, season, player_id, count(*) as played
                from (select tour, season, unnest([player1_id, player2_id]) as player_id from {_PROFESSIONAL})
                group by all
            )
            group by tour, season
        ),
        knockouts as (
            select
                tour, season, sum(played)::bigint as knockout_matches,
                ({MOST_KNOCKOUT_MATCHES_PER_ENTRANT} * sum(entrants))::bigint + {SLACK_MATCHES} as allowed_knockouts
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
            group by tour, season
        )
        from totals left join busiest using (tour, season) left join knockouts using (tour, season) order by all
    """).df()
    keys = ["tour", "season"]
    examples = rows_in_group(
        connection, _PROFESSIONAL, keys, "match_id, match_date, tournament, player1_id, player2_id"
    )
    volume = Suite("season_volume", "analytics.matches", keys, seasons, examples)
    for kind, limit in (("slam", MOST_SLAM_MATCHES), ("tour-level", MOST_TOUR_LEVEL_MATCHES)):
        sentence = f"A tour's season has at most {limit:,} {kind} main-draw matches."
        volume.at_most("season", sentence, f"{kind.replace('-', '_')}_matches", limit)
    sentence = f"No player has more than {MOST_MATCHES_PER_PLAYER} matches in a season."
    volume.at_most("season", sentence, "busiest_player_matches", MOST_MATCHES_PER_PLAYER, ["busiest_player_id"])
    sentence = "A season's knockout draws have about one match per entrant, or fewer."
    volume.at_most("event_id", sentence, "knockout_matches", "allowed_knockouts")
    sentence = f"At most {MOST_REPEATED_SHARE:.0%} of a season's matches repeat another's players, day and round."
    volume.at_most("match_date", sentence, "repeats", "allowed_repeats")
    yield volume
