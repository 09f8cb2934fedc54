"""Reading players' seasons, and keeping the forecasts of their next ones."""

from dataclasses import dataclass
from datetime import date

import pandas as pd
from duckdb import DuckDBPyConnection

from warehouse import runs
from warehouse.database import append, has_table
from warehouse.errors import CourtcastError
from warehouse.feature_versions import record_version
from warehouse.fixtures import fixtures_from, identify, last_result_day

_STORED = ("player_id", "measure", "model", "is_default", "through_season", "season", "forecast", "low", "high")
_OPPONENT = "Any Opponent"


@dataclass(frozen=True)
class Player:
    player_id: str
    name: str
    tour: str


def find_player(connection: DuckDBPyConnection, text: str, tour: str | None, season: int | None) -> Player:
    """Whom a fixture in that season would mean by `text`."""
    last_day = last_result_day(connection)
    day = min(date(season, 12, 1), last_day) if season else last_day
    fixture = {
        "date": day.isoformat(),
        "tour": tour,
        "surface": "hard",
        "player1": text,
        "player2": f"new: {_OPPONENT}",
    }
    nobody = f'Nobody is called "{text}".'
    try:
        found = identify(connection, fixtures_from(pd.DataFrame([fixture]), place=None), True).iloc[0]
    except CourtcastError as error:
        # A debutant has no seasons, so the advice on declaring one does not apply.
        fault = str(error).partition(" For a debutant")[0]
        raise CourtcastError(nobody if _OPPONENT in fault else fault[:1].upper() + fault[1:]) from error
    if pd.notna(found["player1_name_key"]):
        raise CourtcastError(nobody)
    return Player(found["player1_id"], found["player1_name"], found["tour"])


def player_seasons(connection: DuckDBPyConnection, tour: str) -> pd.DataFrame:
    if not has_table(connection, "analytics", "player_seasons"):
        raise CourtcastError("The warehouse has no players' seasons yet. Run `courtcast build`.")
    query = "from analytics.player_seasons where tour = ? order by player_id, season"
    return connection.execute(query, [tour]).df()


def store_forecasts(connection: DuckDBPyConnection, forecasts: pd.DataFrame) -> int:
    """Keep them, and return the run's id."""
    run = runs.start_run(connection, "outlook", None, record_version(connection), {})
    append(connection, "store.player_forecasts", forecasts[list(_STORED)].assign(run_id=run.run_id))
    return run.run_id
