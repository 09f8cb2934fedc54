"""The flow that a schedule runs, each time in a new process: a retrain, and then the report."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path

from prefect import flow

from courtcast.cli.terminal import log_to_terminal
from courtcast.flows.retrains.retrain_record import STAMPED
from courtcast.flows.retrains.retraining import retrain
from courtcast.report.writing import refresh_report


@flow(name="courtcast-scheduled-retrain", flow_run_name="scheduled-{warehouse.stem}")
def scheduled_retrain(
    folder: Path,
    warehouse: Path,
    paths: Sequence[Path] = (),
    fetch: bool = False,
    tour: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
) -> None:
    """`folder` is where the schedule was started, and so where its settings and own features are."""
    os.chdir(folder)
    log_to_terminal(STAMPED)
    try:
        if retrain(warehouse, paths, fetch, tour, date_order, encoding) is not None:
            refresh_report(warehouse)
    except Exception as error:
        logging.getLogger("courtcast").error("The retrain failed, and the warehouse is unchanged: %s", error)
        raise
