"""Who the names of a draw are, by the rules for fixtures, and who stands in for a qualifier without a name."""

from collections.abc import Mapping
from datetime import date

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.serving.fixtures import FIXTURES, fixtures_from, nobody_called, raise_faults, run_up_to
from courtcast.serving.names import look_up
from courtcast.warehouse.errors import CourtcastError

STAND_INS = 16

Cells = Mapping[str, str | None]


def identify_names(connection: DuckDBPyConnection, names: pd.Series, setting: Cells, place: str) -> pd.DataFrame:
    """What `look_up` finds, all on one tour. `names` is indexed by line, which errors give after `place`."""
    found = look_up(connection, names.tolist(), setting["date"], tour := setting["tour"])
    if not tour:
        # The tour of most players settles the names that both tours have.
        tours = found["tour"].value_counts()
        if tours.empty or tours.iloc[1:].eq(tours.max()).any():
            raise CourtcastError("The names do not tell which tour this is. Check them, or give --tour.")
        tour = str(tours.index[0])
        if len(tours) > 1 or found["fault"].notna().any():
            found = look_up(connection, names.tolist(), setting["date"], tour)
    is_stranger = found["player_id"].isna() & ~found["is_declared_new"].fillna(False)
    faults = found["fault"].combine_first(found.loc[is_stranger, "player_name"].map(nobody_called))
    raise_faults(faults.set_axis(names.index), place)
    debutant_ids = f"{tour}-new-" + found["name_key"].astype("string").str.replace(" ", "-")
    return found.assign(tour=tour, player_id=found["player_id"].astype("string").fillna(debutant_ids))


def name_key(connection: DuckDBPyConnection, tournament: str) -> str:
    """What `serving.event_names` calls a tournament."""
    cells = pd.DataFrame([dict.fromkeys(FIXTURES.required) | {"tournament": tournament}])
    return str(run_up_to(connection, "fixture_cells", fixtures_from(cells, place=None))["name_key"].iloc[0])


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
