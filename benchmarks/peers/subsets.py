"""Buhamra's search of linear logits, leaving out each Slam in turn, against a loop of statsmodels fits."""

from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from duckdb import DuckDBPyConnection
from threadpoolctl import threadpool_limits

from benchmarks.peers.comparison import Comparison, Peer, largest_difference
from benchmarks.peers.timing import timed
from courtcast.flows.backtests.backtesting import fold_snapshots
from courtcast.flows.backtests.subset_searching import Search, search_subsets
from courtcast.flows.studies.buhamra.design import EVERY_SUBSET, FAMILIES, Design
from courtcast.modeling.estimators.forecaster import SMALLEST_PROBABILITY
from courtcast.serving.fitting import FoldReader
from courtcast.warehouse.feature_states import FeatureState, Scope


def compare(connection: DuckDBPyConnection, peer: Peer, folder: Path) -> Comparison:
    [latest] = connection.sql(
        "select state_id, feature_version from store.feature_states order by 1 desc limit 1"
    ).fetchall()
    folds = fold_snapshots(connection, FeatureState(*latest, [Scope("atp", True)]), Design().leave_one_out())
    search = Search(FAMILIES["Linear"], EVERY_SUBSET)
    # Both sides start with the folds' rows in memory.
    pull = cache(FoldReader(connection, [search.largest]).read)
    given = {"is_used": np.array([[name in subset for name in search.features] for subset in search.subsets])}
    for number, fold in enumerate(map(pull, folds)):
        is_scored = fold.held_out.matches["is_completed"]
        given[f"training_{number}"] = fold.training.features[search.features].to_numpy(float)
        given[f"won_{number}"] = fold.training.matches["player1_won"].to_numpy(float)
        given[f"held_out_{number}"] = fold.held_out.features.loc[is_scored, search.features].to_numpy(float)
    np.savez(folder / "given.npz", fold_count=len(folds), **given)

    # In turn and on one thread, as theirs.
    from_memory = SimpleNamespace(map=lambda compute, reader, snapshots: [compute(pull(fold)) for fold in snapshots])
    with threadpool_limits(1):
        found, ours = timed(lambda: search_subsets(connection, folds, {"linear": search}, from_memory)["linear"])
    theirs = peer.run(folder)
    # Our forecasts are never quite certain.
    their_forecasts = np.load(folder / "forecasts.npy").clip(SMALLEST_PROBABILITY, 1 - SMALLEST_PROBABILITY)
    difference = largest_difference(found.forecasts.to_numpy(), their_forecasts)
    return Comparison(f"{len(search.subsets)} subsets by {len(folds)} folds", ours, theirs, difference)
