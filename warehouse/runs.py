"""Writing back what a run produced. Rows are only ever added: a forecast is never rewritten."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import append, scalar, utc_now

WRITE_BACK = "write-predictions"


@dataclass(frozen=True)
class Run:
    run_id: int
    split: str | None
    started_at: datetime
    feature_version: str | None


def start_run(
    connection: DuckDBPyConnection,
    command: str,
    split: str | None,
    feature_version: str | None,
    settings: Mapping[str, Any],
) -> Run:
    run_id = int(scalar(connection, "select coalesce(max(run_id), 0) + 1 from store.runs"))
    run = Run(run_id, split, utc_now(), feature_version)
    connection.execute(
        "insert into store.runs values (?, ?, ?, (select max(build_number) from store.builds), ?, ?, ?)",
        [run_id, command, split, run.started_at, feature_version, json.dumps(settings)],
    )
    return run


def outside_models(connection: DuckDBPyConnection) -> set[str]:
    """The names under which forecasts from elsewhere are stored."""
    query = "select settings ->> 'model' from store.runs where command = ?"
    return {name for (name,) in connection.execute(query, [WRITE_BACK]).fetchall()}


def write_recipes(connection: DuckDBPyConnection, run: Run, recipes: Mapping[str, bytes]) -> None:
    for model, recipe in recipes.items():
        connection.execute("insert into store.run_models values (?, ?, ?)", [run.run_id, model, recipe])


def write_predictions(connection: DuckDBPyConnection, run: Run, predictions: pd.DataFrame) -> None:
    columns = ["model", "fold", "match_id", "player1_id", "player2_id", "p_player1", "trained_through", "snapshot_id"]
    stamped = predictions[columns].assign(
        run_id=run.run_id, split=run.split, predicted_at=run.started_at, feature_version=run.feature_version
    )
    append(connection, "store.predictions", stamped)


def write_scores(connection: DuckDBPyConnection, run: Run, scores: pd.DataFrame, gaps: pd.DataFrame) -> None:
    append(connection, "store.scores", scores.assign(run_id=run.run_id))
    append(connection, "store.comparisons", gaps.assign(run_id=run.run_id))
