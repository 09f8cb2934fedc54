"""Work on folds, in two halves: the process with the warehouse pulls a fold's rows, and any process computes."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import pandas as pd
from duckdb import DuckDBPyConnection
from threadpoolctl import threadpool_limits

from flows.models.fitting import training_labels
from modeling.estimators.catalogue import Model
from warehouse import snapshots
from warehouse.snapshots import Rows, Snapshot

log = logging.getLogger("courtcast")


@dataclass(frozen=True)
class Fold:
    snapshot: Snapshot
    training: Rows
    held_out: Rows


@dataclass(frozen=True)
class FoldWork:
    """`compute` can be pickled and reads only its fold. The other two are called where the work was started."""

    pull: Callable[[Snapshot], Fold]
    compute: Callable[[Fold], pd.DataFrame]
    on_done: Callable[[Snapshot, pd.DataFrame], None]


# Gives a frame for each snapshot, in their order.
FoldRunner = Callable[[FoldWork, Sequence[Snapshot]], list[pd.DataFrame]]


def in_turn(work: FoldWork, folds: Sequence[Snapshot]) -> list[pd.DataFrame]:
    frames = []
    # Single-threaded sums come out the same every time.
    with threadpool_limits(1):
        for snapshot in folds:
            frames.append(work.compute(work.pull(snapshot)))
            work.on_done(snapshot, frames[-1])
    return frames


def pulling(
    connection: DuckDBPyConnection, models: Iterable[Model], further_columns: Sequence[str] = ()
) -> Callable[[Snapshot], Fold]:
    """A function that pulls a fold with only what these models read."""
    models = list(models)
    needs_other_tour = any(model.estimator.learns_from_other_tour for model in models)

    def columns_among(stored: list[str]) -> list[str]:
        read = {*further_columns, *(column for model in models for column in model.columns_read(stored))}
        return [name for name in stored if name in read]

    rows = snapshots.remembering(columns_among)

    def pull(snapshot: Snapshot) -> Fold:
        training = snapshots.training_rows(connection, snapshot, needs_other_tour, rows)
        held_out = snapshots.held_out_rows(connection, snapshot, rows)
        return Fold(snapshot, training.with_labels(training_labels(models)), held_out)

    return pull


def progress(verb: str, folds: Sequence[Snapshot]) -> Callable[[Snapshot, pd.DataFrame], None]:
    def report(snapshot: Snapshot, frame: pd.DataFrame) -> None:
        log.info("%s %s %s (%d of %d)", verb, snapshot.tour, snapshot.fold, folds.index(snapshot) + 1, len(folds))

    return report
