"""Who is meant by a name, by the SQL that reads a fixture's players."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.serving.fixtures import fixtures_from, run_up_to
from courtcast.warehouse.builds import last_result_day
from courtcast.warehouse.errors import CourtcastError


@dataclass(frozen=True)
class Player:
    player_id: str
    name: str
    tour: str


def look_up(connection: DuckDBPyConnection, names: Sequence[str], day: str | None, tour: str | None) -> pd.DataFrame:
    """The row of the model `fixture_players` for each name, in order."""
    asked = fixtures_from(pd.DataFrame({"player1": names, "player2": None, "date": day, "tour": tour}), place=None)
    return run_up_to(connection, "fixture_players", asked).query("side == 1").reset_index(drop=True)


def find_player(connection: DuckDBPyConnection, text: str, tour: str | None, season: int | None) -> Player:
    """Whom a fixture in that season would mean by `text`."""
    last_day = last_result_day(connection)
    day = min(date(season, 12, 1), last_day) if season else last_day
    found = look_up(connection, [text], day.isoformat(), tour).iloc[0]
    if pd.isna(found["player_id"]):
        hint = f" Did you mean {found['suggestions']}?" if pd.notna(found.get("suggestions")) else ""
        raise CourtcastError(f'Nobody is called "{text}"{f" on the {tour} tour" if tour else ""}.{hint}')
    if pd.notna(found["fault"]):
        raise CourtcastError(f"{found['fault']}.")
    return Player(found["player_id"], found["player_name"], found["tour"])
