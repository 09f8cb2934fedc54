"""Keeping a draw's forecast, for `analytics.draw_forecasts`."""

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.serving.draws.entries import Kind
from courtcast.serving.draws.simulating import DrawForecast
from courtcast.warehouse import runs, snapshots
from courtcast.warehouse.database import append
from courtcast.warehouse.feature_versions import record_version


def store_draw(connection: DuckDBPyConnection, forecast: DrawForecast) -> int:
    """Return the run's id."""
    draw, setting = forecast.draw, forecast.draw.setting
    settings = {"level": setting.level, "rounds_won": draw.places["rounds_won"].tolist()}
    run = runs.start_run(connection, "simulate", None, record_version(connection), settings)
    snapshots.record(connection, forecast.pairs.snapshots)
    place, stage = np.indices(forecast.chances.shape).reshape(2, -1)
    players = draw.places.iloc[place].reset_index(drop=True)
    made_by = forecast.pairs.rows.matches.filter(["model", "trained_through", "snapshot_id"]).head(1)
    rows = pd.DataFrame(
        {
            "run_id": run.run_id,
            "tour": setting.tour,
            "tournament": setting.tournament,
            "event_id": draw.event_id,
            "forecast_date": setting.day,
            "surface": setting.surface,
            "best_of": setting.best_of,
            **{name: values.iloc[0] for name, values in made_by.items()},
            "simulations": forecast.simulations,
            "seed": forecast.seed,
            "position": place + 1,
            "player_id": players["player_id"],
            "player_name": players["player_name"],
            "round": np.array(forecast.rounds)[stage],
            "places": len(draw.places) >> (stage + 1),
            "probability": forecast.chances.ravel(),
            "has_reached": _has_reached(players, stage, len(forecast.rounds)) if draw.event_id else None,
        }
    )
    append(connection, "store.draw_forecasts", rows[players["kind"] != Kind.BYE])
    return run.run_id


def _has_reached(players: pd.DataFrame, stage: np.ndarray, round_count: int) -> pd.Series:
    """A final without a result leaves the title open for both who reached it."""
    rounds_won = players["rounds_won_in_the_end"]
    is_open = (rounds_won.max() < round_count) & (rounds_won == round_count - 1) & (stage == round_count - 1)
    return (rounds_won > stage).astype("boolean").mask(is_open)
