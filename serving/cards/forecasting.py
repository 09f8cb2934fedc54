"""Forecasting as much of a card as can be."""

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.serving.cards.reading import Fixtures
from courtcast.serving.fixtures import identify, raise_faults, with_features
from courtcast.serving.forecasting import Forecasts, forecast_what_can_be


def forecast_card(connection: DuckDBPyConnection, card: Fixtures, model: str | None) -> tuple[Forecasts, pd.Series]:
    """The forecasts, and by line why each other row was skipped. It is an error if all were."""
    identified = identify(connection, card, allows_newcomers=True)
    if identified.matches.empty:
        raise_faults(identified.faults, card.place)
    forecasts, missed = forecast_what_can_be(connection, with_features(connection, identified.matches), model)
    faults = pd.concat([identified.faults, missed.astype(object)]).sort_index()
    if not len(forecasts.rows):
        raise_faults(faults, card.place)
    return forecasts, faults
