"""The Prefect flow that a schedule runs, each time in a new process."""

import logging
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from prefect import flow, task
from prefect.cache_policies import NO_CACHE

from flows.building import Inputs
from flows.retraining import Retrain, retrain
from warehouse.publishing import work_folder

log = logging.getLogger("courtcast")


@flow(name="courtcast-retrain", persist_result=False)
def retrain_flow(
    folder: str, warehouse: str, paths: list[str], fetch: bool, tour: str | None, date_order: str | None
) -> int | None:
    """`folder` is where the schedule was started, and so where its settings and own features are."""
    os.chdir(folder)
    _log_to(work_folder(Path(warehouse)) / "retrain.log")
    job = Retrain(Path(warehouse), Inputs([Path(path) for path in paths], tour, date_order), fetch)
    try:
        run_id = retrain(job, _as_task)
    except Exception as error:
        log.error("The retrain failed, and the warehouse is unchanged: %s", error)
        raise
    if run_id is not None:
        log.info("Published run %d.", run_id)
    return run_id


def _as_task(name: str, work: Callable[[], Any]) -> Any:
    @task(name=name, cache_policy=NO_CACHE, persist_result=False)
    def step() -> Any:
        return work()

    return step()


def _log_to(file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    for handler in (logging.FileHandler(file, encoding="utf-8"), logging.StreamHandler(sys.stderr)):
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False
