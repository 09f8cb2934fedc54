"""A task for each fold, on this machine's threads or on a Dask cluster."""

import logging
import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import joblib
import pandas as pd
from prefect import Task, task
from prefect.cache_policies import NO_CACHE, CachePolicy
from prefect.futures import PrefectFuture
from prefect.task_runners import ThreadPoolTaskRunner
from threadpoolctl import threadpool_limits

from courtcast.flows.backtests.cluster import Cluster, PackedCall
from courtcast.flows.progress import progress
from courtcast.serving.fitting import FoldReader
from courtcast.warehouse.snapshots import FoldData, Snapshot

MOST_THREADS = 4

Compute = Callable[[FoldData], pd.DataFrame]

# A forest briefly empties the process's warning filters, which a forest in another thread mistakes for misuse.
logging.getLogger("py.warnings").addFilter(lambda record: "sklearn.utils.parallel.delayed" not in record.getMessage())


def _may_pass(failed: Task[..., Any], run: Any, state: Any) -> bool:
    """Another fold may have been holding the memory or the disk. Any other error would only come again."""
    return isinstance(state.result(raise_on_failure=False), MemoryError | OSError)


_NAME = "{snapshot.tour}-{snapshot.fold}"


@task(name="fold", task_run_name=_NAME, cache_policy=NO_CACHE, retries=2, retry_condition_fn=_may_pass)
def compute_fold(snapshot: Snapshot, reader: FoldReader, compute: Compute) -> pd.DataFrame:
    return compute(reader.read(snapshot))


# Workers never open the warehouse, so on a cluster a fold is two tasks, and the first stays here.
@task(name="pull snapshot", task_run_name=f"pull-{_NAME}", cache_policy=NO_CACHE)
def pull_fold(snapshot: Snapshot, reader: FoldReader, compute: Compute) -> PackedCall:
    return PackedCall(partial(compute, reader.read(snapshot)))


@task(name="fold", task_run_name=_NAME, cache_policy=NO_CACHE, retries=2, retry_condition_fn=_may_pass)
def compute_pulled_fold(snapshot: Snapshot, call: PackedCall) -> pd.DataFrame:
    return call()


@dataclass(frozen=True)
class FoldCache:
    """Where Prefect keeps finished folds. `inputs` identifies the data and features that they were computed from."""

    folder: Path
    inputs: str

    def applied_to(self, fold_task: Task[..., pd.DataFrame], compute: Compute) -> Task[..., pd.DataFrame]:
        recipe = joblib.hash((self.inputs, compute))

        def key(context: Any, parameters: dict[str, Any]) -> str:
            # The same rows may be stored under another state's number by now.
            return f"{recipe}-{replace(parameters['snapshot'], state_id=0).snapshot_id}"

        return fold_task.with_options(
            cache_policy=CachePolicy.from_cache_key_fn(key), persist_result=True, result_storage=self.folder
        )


@dataclass(frozen=True)
class FoldRunner:
    cluster: Cluster | None = None
    cache: FoldCache | None = None

    def map(self, compute: Compute, reader: FoldReader, folds: Sequence[Snapshot]) -> list[pd.DataFrame]:
        """A frame for each fold, in their order. `compute` can be pickled, and reads only its fold."""
        cluster = self.cluster
        threads = cluster.threads if cluster else min(os.cpu_count() or 1, MOST_THREADS)
        local_task = self.cache.applied_to(compute_fold, compute) if self.cache else compute_fold
        frames: dict[Snapshot, pd.DataFrame] = {}
        running: dict[PrefectFuture[pd.DataFrame], Snapshot] = {}
        finished: SimpleQueue[PrefectFuture[pd.DataFrame]] = SimpleQueue()
        # Folds run side by side, and single-threaded sums come out the same every time.
        with (
            cluster.explaining_failures() if cluster else nullcontext(),
            cluster.task_runner() if cluster else ThreadPoolTaskRunner(max_workers=threads) as runner,
            threadpool_limits(1),
            progress() as report,
        ):
            for snapshot in folds:
                if cluster:
                    call = pull_fold(snapshot, reader, compute)
                    future = runner.submit(compute_pulled_fold, {"snapshot": snapshot, "call": call})
                else:
                    future = runner.submit(local_task, {"snapshot": snapshot, "reader": reader, "compute": compute})
                running[future] = snapshot
                future.add_done_callback(finished.put)
                # Only one fold waits for a free thread, which bounds the memory.
                while len(running) > (0 if snapshot is folds[-1] else threads):
                    future = cluster.next_of(finished) if cluster else finished.get()
                    frames[done := running.pop(future)] = future.result()
                    report(len(frames) / len(folds), f"{done.tour} {done.fold}")
        return [frames[snapshot] for snapshot in folds]
