"""The Prefect flow that a schedule runs, each time in a new process."""

import logging
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from prefect import flow, task
from prefect.cache_policies import NO_CACHE

from flows.builds.building import Inputs
from flows.retrains.retrain_record import STAMPED, recorded_retrain
from flows.retrains.retraining import Retrain

log = logging.getLogger("courtcast")


@flow(name="courtcast-retrain", persist_result=False)
def retrain_flow(
    folder: str,
    warehouse: str,
    paths: list[str],
    fetch: bool,
    tour: str | None,
    date_order: str | None,
    encoding: str | None = None,
) -> int | None:
    """`folder` is where the schedule was started, and so where its settings and own features are."""
    os.chdir(folder)
    _log_to_terminal()
    job = Retrain(Path(warehouse), Inputs([Path(path) for path in paths], tour, date_order, encoding), fetch)
    try:
        return recorded_retrain(job, _as_task)
    except Exception as error:
        log.error("The retrain failed, and the warehouse is unchanged: %s", error)
        raise


def _as_task(name: str, work: Callable[[], Any]) -> Any:
    @task(name=name, cache_policy=NO_CACHE, persist_result=False)
    def step() -> Any:
        return work()

    return step()


def _log_to_terminal() -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(STAMPED)
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False
