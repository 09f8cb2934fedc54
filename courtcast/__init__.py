"""courtcast for Python programs and notebooks: frames in, frames out. These calls only read the warehouse."""

from pathlib import Path

import pandas as pd

from flows.report import write_report
from flows.settings import default_warehouse
from warehouse.database import reading
from warehouse.errors import CourtcastError
from warehouse.fixtures import fixtures_from, serve

__all__ = ["CourtcastError", "features", "predict", "sql", "write_report"]


def features(matches: pd.DataFrame, warehouse: str | Path | None = None) -> pd.DataFrame:
    """The features known before each match: one row out per row in, under the same index.

    `matches` has the columns `player`, `opponent`, `date` and `surface`, and may have any other column of a
    fixtures file. In the result, `player1_...` is the player and `player2_...` the opponent.
    """
    with reading(Path(warehouse or default_warehouse())) as connection:
        return serve(connection, fixtures_from(matches), allows_newcomers=False).features.set_axis(matches.index)


def predict(matches: pd.DataFrame, model: str | None = None, warehouse: str | Path | None = None) -> pd.DataFrame:
    """A forecast for each row of `matches`, which is as for `features`."""
    from flows.forecasting import forecast

    with reading(Path(warehouse or default_warehouse())) as connection:
        served = serve(connection, fixtures_from(matches), allows_newcomers=False)
        return forecast(connection, served, model).table().set_axis(matches.index)


def sql(query: str, warehouse: str | Path | None = None) -> pd.DataFrame:
    with reading(Path(warehouse or default_warehouse())) as connection:
        return connection.sql(query).df()
