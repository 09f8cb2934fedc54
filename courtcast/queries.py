"""Frames of what the warehouse holds."""

import datetime

import pandas as pd

from courtcast.access import Warehouse, labelled, opened, require_among
from courtcast.serving.resolving import find_player
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.read_only_sql import execute_read_only


def sql(query: str, warehouse: Warehouse = None) -> pd.DataFrame:
    """The rows of a read-only query."""

    with opened(warehouse, needs_build=False) as connection:
        return labelled(connection, execute_read_only(connection, query).df())


def leaderboard(by: str = "all", *, run_id: int | None = None, warehouse: Warehouse = None) -> pd.DataFrame:
    """The scores of a backtest, by default the last yearly one. `by` may be "level", "surface" or "season"."""
    require_among("by", by, ("all", "level", "surface", "season"))
    query = """
        select * exclude (slice_by, is_latest) from analytics.leaderboard
        where slice_by = ? and coalesce(run_id = ?, is_latest and split = 'yearly')
        order by tour, slice, log_loss, model
    """
    with opened(warehouse) as connection:
        scores = labelled(connection, connection.execute(query, [by, run_id]).df())
    if scores.empty:
        which = "There is no yearly backtest" if run_id is None else f"Run {run_id} is no backtest"
        raise CourtcastError(f"{which}. Run `courtcast backtest`, or take a `run_id` from analytics.leaderboard.")
    return scores.drop(columns="slice") if by == "all" else scores.rename(columns={"slice": by})


def ratings(
    date: datetime.date | str | None = None, *, tour: str | None = None, warehouse: Warehouse = None
) -> pd.DataFrame:
    """Each player with a result in the year before `date`, the best first. The default is after the last result."""
    require_among("tour", tour := tour and tour.lower(), (None, "atp", "wta", "other"))
    query = """
        with asked as (select coalesce(cast(? as date), max(valid_from)) as day from analytics.ratings)
        select ratings.* from analytics.ratings, asked
        where day between valid_from and valid_to and valid_from > day - 365 and tour = coalesce(?, tour)
        order by tour, skill desc, player_id
    """
    with opened(warehouse) as connection:
        return labelled(connection, connection.execute(query, [date, tour]).df())


def rating_history(player: str, *, tour: str | None = None, warehouse: Warehouse = None) -> pd.DataFrame:
    """A player's ratings after each day of play."""

    query = "from analytics.ratings where player_id = ? order by valid_from"
    with opened(warehouse) as connection:
        found = find_player(connection, player, tour, None)
        history = labelled(connection, connection.execute(query, [found.player_id]).df())
    if history.empty:
        raise CourtcastError(f"{found.name} has no rated match.")
    return history
