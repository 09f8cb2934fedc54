"""Who stands in for a qualifier without a name."""

from datetime import date

from duckdb import DuckDBPyConnection

from courtcast.warehouse.errors import CourtcastError

STAND_INS = 16


def recent_qualifiers(connection: DuckDBPyConnection, tour: str, level: str, day: date, taken: list[str]) -> list[str]:
    """The latest players to qualify before `day`, at this level if it has enough.

    Where the files do not mark qualifiers, the lowest-ranked quarter of an event's players count as such.
    """
    found = connection.execute(
        """
        with sides as (
            select
                event_id, level, match_date,
                unnest([player1_id, player2_id]) as player_id,
                unnest([player1_entry, player2_entry]) as entry,
                unnest([player1_rank, player2_rank]) as rank
            from core.matches
            where
                tour = $tour and not is_qualifying and level not in ('team', 'finals') and match_date < $day
                and match_date >= (
                    select max(match_date) - 365 from core.matches where tour = $tour and match_date < $day
                )
        ),
        entrants as (
            select event_id, level, player_id, min(match_date) as first_date, min(rank) as rank,
                coalesce(bool_or(entry = 'Q'), false) as has_qualified
            from sides group by all
        ),
        qualifiers as (
            from entrants
            qualify has_qualified or (
                not bool_or(has_qualified) over (partition by level)
                and cume_dist() over (partition by event_id order by rank nulls last) > 0.75
            )
        )
        select player_id from qualifiers
        where not list_contains($taken, player_id)
        group by player_id
        order by max((level = $level, first_date)) desc, player_id
        limit $count
        """,
        {"tour": tour, "level": level, "day": day, "taken": taken, "count": STAND_INS},
    ).fetchall()
    if not found:
        raise CourtcastError(f"No {tour} player from before {day} can stand in for a qualifier. Name each player.")
    return [player_id for (player_id,) in found]
