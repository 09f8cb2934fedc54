"""Keeping a card's forecasts with their inputs and prices, for the live record."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from courtcast.serving.fixtures import PRICES
from courtcast.serving.forecasting import Forecasts
from courtcast.warehouse import runs, snapshots
from courtcast.warehouse.database import append, scalar
from courtcast.warehouse.feature_versions import record_version
from courtcast.warehouse.snapshots import Dataset


def store_card(connection: DuckDBPyConnection, forecasts: Forecasts) -> int:
    """Return the run's id. Of a fixture's rows, the first gives the forecast, and all give their prices."""
    matches = forecasts.rows.matches.assign(match_id=forecasts.rows.matches["fixture_id"], fold="live")
    rows = Dataset(matches, forecasts.rows.features).where(~matches["match_id"].duplicated().to_numpy())
    run = runs.start_run(connection, "predict", "live", record_version(connection), {})
    snapshots.record(connection, forecasts.snapshots)
    _store_fixtures(connection, run.run_id, rows)
    runs.write_predictions(connection, run, rows.matches)
    prices = ["odds1", "odds2", *PRICES]
    offers = matches[["fixture_id", "player1_id", "bookmaker", *prices]].dropna(subset=prices, how="all")
    append(
        connection, "store.card_prices", pa.Table.from_pandas(offers.assign(run_id=run.run_id), preserve_index=False)
    )
    return run.run_id


def _store_fixtures(connection: DuckDBPyConnection, run_id: int, rows: Dataset) -> None:
    stored = [column[0] for column in connection.execute("describe store.fixtures").fetchall()]
    table = pa.Table.from_pandas(rows.matches.filter(stored).assign(run_id=run_id), preserve_index=False)
    count, width = rows.features.shape
    features = pa.MapArray.from_arrays(
        range(0, count * width + 1, width),
        pa.array(list(rows.features.columns) * count, pa.string()),
        pa.array(rows.features.to_numpy().ravel(), from_pandas=True),
    )
    append(connection, "store.fixtures", table.append_column("features", features))
    _match_results(connection)


def enter_fixtures(connection: DuckDBPyConnection, run_id: int, fixture_ids: list[str]) -> None:
    """Give another run these stored fixtures, with the prices that they last had, and without our features."""
    for table, key, blanked in (("fixtures", "match_id", ", null as features"), ("card_prices", "fixture_id", "")):
        connection.execute(
            f"""
            insert into store.{table} select * replace ($run as run_id{blanked}) from (
                from store.{table} where {key} in (select unnest($ids))
                qualify run_id = max(run_id) over (partition by {key})
            )
            """,
            {"run": run_id, "ids": fixture_ids},
        )
    _match_results(connection)


def _match_results(connection: DuckDBPyConnection) -> None:
    results_query = scalar(connection, "select results_query from lineage.serving_queries")
    connection.execute(f"create or replace table serving.fixture_results as {results_query}")
