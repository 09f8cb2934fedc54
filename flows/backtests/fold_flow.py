"""The Prefect flow of a backtest: one task per fold, on this machine's threads or on a Dask cluster."""

import logging
import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from contextvars import ContextVar
from functools import partial
from queue import SimpleQueue

import pandas as pd
from prefect import flow, task
from prefect.cache_policies import NO_CACHE
from prefect.futures import PrefectFuture
from prefect.settings import PREFECT_API_URL, temporary_settings
from prefect.task_runners import ThreadPoolTaskRunner
from threadpoolctl import threadpool_limits

from flows.backtests.cluster import Cluster, Parcel
from flows.backtests.folds import FoldWork
from warehouse.snapshots import Snapshot

MOST_THREADS = 4
# Prefect sends a flow's closure and parameters to every worker, and the connection must stay here.
_coordinate: ContextVar[Callable[[], None]] = ContextVar("coordinate")

# A forest briefly empties the process's warning filters, which a forest in another thread mistakes for misuse.
logging.getLogger("py.warnings").addFilter(lambda record: "sklearn.utils.parallel.delayed" not in record.getMessage())


def run_folds(address: str, cluster: Cluster | None, work: FoldWork, folds: Sequence[Snapshot]) -> list[pd.DataFrame]:
    threads = cluster.threads if cluster else min(os.cpu_count() or 1, MOST_THREADS)
    runner = cluster.task_runner() if cluster else ThreadPoolTaskRunner(max_workers=threads)
    fold_task = task(name="fold", task_run_name="{name}", cache_policy=NO_CACHE, persist_result=False)(_compute)
    frames: dict[Snapshot, pd.DataFrame] = {}
    running: dict[PrefectFuture[pd.DataFrame], Snapshot] = {}
    finished: SimpleQueue[PrefectFuture[pd.DataFrame]] = SimpleQueue()

    def submit(snapshot: Snapshot) -> None:
        compute = partial(work.compute, work.pull(snapshot))
        future = fold_task.submit(f"{snapshot.tour}-{snapshot.fold}", Parcel(compute) if cluster else compute)
        running[future] = snapshot
        future.add_done_callback(finished.put)

    def collect() -> None:
        future = cluster.next_of(finished) if cluster else finished.get()
        snapshot = running.pop(future)
        frames[snapshot] = future.result()
        work.on_done(snapshot, frames[snapshot])

    def coordinate() -> None:
        for snapshot in folds:
            submit(snapshot)
            # Only one fold's rows wait for a free thread, which bounds the memory.
            while len(running) > threads or not finished.empty():
                collect()
        while running:
            collect()

    token = _coordinate.set(coordinate)
    try:
        # Folds run side by side, and single-threaded sums come out the same every time.
        with (
            temporary_settings({PREFECT_API_URL: address}),
            threadpool_limits(1),
            cluster.explaining_failures() if cluster else nullcontext(),
        ):
            flow(name="courtcast-backtest", task_runner=runner, persist_result=False)(_backtest)()
    finally:
        _coordinate.reset(token)
    return [frames[snapshot] for snapshot in folds]


def _backtest() -> None:
    _coordinate.get()()


def _compute(name: str, compute: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    return compute()
