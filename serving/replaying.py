"""Running a stored run again from its stored inputs, to show that it gives the same numbers."""

import pandas as pd
from duckdb import DuckDBPyConnection
from threadpoolctl import threadpool_limits

from courtcast.serving.fitting import FoldReader, fit, forecast_fold
from courtcast.serving.model_choice import load_model
from courtcast.warehouse import snapshots
from courtcast.warehouse.database import scalar
from courtcast.warehouse.errors import CourtcastError

# Another processor may round the last digits of a sum differently.
SAME_WITHIN = 1e-6


def replay(connection: DuckDBPyConnection, run_id: int) -> pd.DataFrame:
    """Per model: how many forecasts were stored, and the largest difference from the replayed ones."""
    stored = connection.execute("from store.predictions where run_id = ?", [run_id]).df()
    if stored.empty:
        raise CourtcastError(f"Run {run_id} made no predictions. analytics.runs lists the runs.")
    if stored["snapshot_id"].isna().any():
        raise CourtcastError(f"The forecasts of run {run_id} were made outside, so courtcast cannot make them again.")
    replay_snapshot = _live if stored["split"].iloc[0] == "live" else _fold
    with threadpool_limits(1):
        again = pd.concat(
            replay_snapshot(connection, run_id, str(snapshot_id), rows)
            for snapshot_id, rows in stored.groupby("snapshot_id")
        )
    both = stored.merge(again, "left", ["model", "match_id"], suffixes=("", "_again"))
    both["difference"] = (both["p_player1"] - both["p_player1_again"]).abs().fillna(1.0)
    summary = both.groupby("model")["difference"].agg(predictions="size", largest_difference="max").reset_index()
    return summary.assign(is_same=summary["largest_difference"] <= SAME_WITHIN)


def _fold(connection: DuckDBPyConnection, run_id: int, snapshot_id: str, stored: pd.DataFrame) -> pd.DataFrame:
    recipes = connection.execute("select model, recipe from store.run_models where run_id = ?", [run_id]).fetchall()
    models = {name: load_model(recipe) for name, recipe in recipes}
    fold = FoldReader(connection, models.values()).read(snapshots.find(connection, snapshot_id))
    return forecast_fold(models, fold)[["model", "match_id", "p_player1"]]


def _live(connection: DuckDBPyConnection, run_id: int, snapshot_id: str, stored: pd.DataFrame) -> pd.DataFrame:
    snapshot = snapshots.find(connection, snapshot_id)
    training = snapshots.training_rows(connection, snapshot)
    served = connection.execute("select match_id, features from store.fixtures where run_id = ?", [run_id]).fetchall()
    features = pd.DataFrame.from_dict(dict(served), orient="index").astype("float32")
    replayed = []
    for name, rows in stored.groupby("model"):
        artifact = scalar(
            connection,
            """
            select artifact from store.models inner join store.snapshots using (snapshot_id, tour)
            where model = ? and tour = ? and state_id = ?
            """,
            [name, snapshot.tour, snapshot.state_id],
        )
        if fitted := fit(load_model(artifact), training):
            probability = fitted.model.forecast(fitted.model.inputs(features.loc[rows["match_id"]], rows))
            replayed.append(rows[["model", "match_id"]].assign(p_player1=probability))
    return pd.concat(replayed)
