"""Who the names of a draw are, by the rules for fixtures, and who stands in for a qualifier without a name."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from warehouse.errors import CourtcastError
from warehouse.fixtures import Fixtures, fixtures_from, identify, resolve

STAND_INS = 16
# Each name is looked up as a fixture of its own against this opponent, so that a fault is that line's alone.
_NOBODY = "new: No Opponent"

Cells = Mapping[str, str | None]


def identify_names(connection: DuckDBPyConnection, names: pd.Series, setting: Cells, place: str) -> pd.DataFrame:
    """A resolved fixture for each name, as player 1. `names` is indexed by line, which errors give after `place`."""
    found = resolve(connection, _lone_fixtures(names, setting))
    is_stranger = found["player1_name_key"].notna() & ~found["is_player1_declared_new"]
    if found["fault"].isna().all() and not is_stranger.any() and found["tour"].nunique() == 1:
        return found
    # The tour of most players settles the names that both tours have.
    tours = found["tour"].value_counts()
    if not setting["tour"] and (tours.empty or tours.iloc[1:].eq(tours.max()).any()):
        if tours.empty and (fault := _setting(connection, {**setting, "tour": "atp"})["fault"]):
            raise CourtcastError(f"{fault}.")
        raise CourtcastError("The names do not tell which tour this is. Check them, or give --tour.")
    setting = {**setting, "tour": setting["tour"] or str(tours.index[0])}
    if fault := _setting(connection, setting)["fault"]:
        raise CourtcastError(f"{fault}.")
    fixtures = _lone_fixtures(names, setting)
    # Two names may share a line, and a fixture's line must be its own.
    if names.index.is_unique:
        lines = pa.array(names.index, pa.int32())
        fixtures = replace(fixtures, cells=fixtures.cells.set_column(0, "line", lines), place=place)
        rank = names.index.argsort().argsort()
        return identify(connection, fixtures, allows_newcomers=False).iloc[rank].reset_index(drop=True)
    return identify(connection, replace(fixtures, place=None), allows_newcomers=False)


def name_key(connection: DuckDBPyConnection, tournament: str) -> str:
    """What `serving.event_names` calls a tournament. On a day before any edition, that is a fixture's venue."""
    return str(_setting(connection, {"tournament": tournament, "date": "1900-01-01", "tour": "atp"})["venue_key"])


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


def _lone_fixtures(names: pd.Series, setting: Cells) -> Fixtures:
    return fixtures_from(pd.DataFrame({**setting, "player1": names.to_numpy(), "player2": _NOBODY}))


def _setting(connection: DuckDBPyConnection, setting: Cells) -> pd.Series:
    return resolve(connection, _lone_fixtures(pd.Series(["new: No Player"]), setting)).fillna({"fault": ""}).iloc[0]
