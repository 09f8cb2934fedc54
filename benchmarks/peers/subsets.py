"""Buhamra's search of linear logits, leaving out each Slam in turn, against a loop of statsmodels fits."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from benchmarks.peers.comparison import Comparison, Peer, largest_difference
from benchmarks.peers.timing import timed
from courtcast.flows.backtests.backtesting import fold_snapshots
from courtcast.flows.backtests.folds import FoldWork, in_turn, pulling
from courtcast.flows.backtests.subset_searching import Search, search_subsets
from courtcast.flows.studies.buhamra.design import EVERY_SUBSET, FAMILIES, Design
from courtcast.modeling.estimators.forecaster import SMALLEST_PROBABILITY
from courtcast.warehouse.feature_states import FeatureState, Scope
from courtcast.warehouse.snapshots import Snapshot


def compare(connection: DuckDBPyConnection, peer: Peer, folder: Path) -> Comparison:
    [latest] = connection.sql(
        "select state_id, feature_version from store.feature_states order by 1 desc limit 1"
    ).fetchall()
    folds = fold_snapshots(connection, FeatureState(*latest, [Scope("atp", True)]), Design().leave_one_out())
    search = Search(FAMILIES["Linear"], EVERY_SUBSET)
    # Both sides start with the folds' rows in memory.
    pull = cache(pulling(connection, [search.largest]))
    given = {"is_used": np.array([[name in subset for name in search.features] for subset in search.subsets])}
    for number, fold in enumerate(map(pull, folds)):
        is_scored = fold.held_out.matches["is_completed"]
        given[f"training_{number}"] = fold.training.features[search.features].to_numpy(float)
        given[f"won_{number}"] = fold.training.matches["player1_won"].to_numpy(float)
        given[f"held_out_{number}"] = fold.held_out.features.loc[is_scored, search.features].to_numpy(float)
    np.savez(folder / "given.npz", fold_count=len(folds), **given)

    def from_memory(work: FoldWork, snapshots: list[Snapshot]) -> list[pd.DataFrame]:
        return in_turn(replace(work, pull=pull), snapshots)

    found, ours = timed(lambda: search_subsets(connection, folds, {"linear": search}, from_memory)["linear"])
    theirs = peer.run(folder)
    # Our forecasts are never quite certain.
    their_forecasts = np.load(folder / "forecasts.npy").clip(SMALLEST_PROBABILITY, 1 - SMALLEST_PROBABILITY)
    difference = largest_difference(found.forecasts.to_numpy(), their_forecasts)
    return Comparison(f"{len(search.subsets)} subsets by {len(folds)} folds", ours, theirs, difference)
