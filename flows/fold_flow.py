"""The Prefect flow of a backtest: one task per fold."""

import logging
import os
from collections.abc import Callable, Sequence

import pandas as pd
from prefect import flow, task
from prefect.cache_policies import NO_CACHE
from prefect.settings import PREFECT_API_URL, temporary_settings
from prefect.task_runners import ThreadPoolTaskRunner

from warehouse.snapshots import Snapshot

# Each task holds one snapshot in memory.
MOST_WORKERS = 4

# A forest briefly empties the process's warning filters, which a forest in another thread mistakes for misuse.
logging.getLogger("py.warnings").addFilter(lambda record: "sklearn.utils.parallel.delayed" not in record.getMessage())


def run_folds(
    address: str, forecast: Callable[[Snapshot], pd.DataFrame], snapshots: Sequence[Snapshot]
) -> list[pd.DataFrame]:
    @task(cache_policy=NO_CACHE, persist_result=False, task_run_name="{snapshot.tour}-{snapshot.fold}")
    def fold(snapshot: Snapshot) -> pd.DataFrame:
        return forecast(snapshot)

    runner: ThreadPoolTaskRunner = ThreadPoolTaskRunner(max_workers=min(os.cpu_count() or 1, MOST_WORKERS))

    @flow(name="courtcast-backtest", task_runner=runner, persist_result=False)
    def backtest() -> list[pd.DataFrame]:
        futures = [fold.submit(snapshot) for snapshot in snapshots]
        return [future.result() for future in futures]

    with temporary_settings({PREFECT_API_URL: address}):
        return backtest()
