"""Serving the retrain flow on a timetable."""

import hashlib
import logging
import re
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from flows.prefect_server import prefect_server
from flows.retraining import Retrain
from warehouse.errors import CourtcastError
from warehouse.publishing import work_folder

log = logging.getLogger("courtcast")


def schedule(job: Retrain, cron: str, timezone: str) -> None:
    """Run until interrupted."""
    warehouse = job.warehouse.resolve()
    home = work_folder(warehouse) / "schedule"
    home.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(home / "lock", timeout=0), prefect_server(home, keeps_running=True) as wait_for_server:
            _serve(job, cron, timezone, wait_for_server)
    except Timeout as error:
        raise CourtcastError(f"A schedule for {warehouse} is running already.") from error


def _serve(job: Retrain, cron: str, timezone: str, wait_for_server: Callable[[], str]) -> None:
    from prefect.client.schemas.schedules import CronSchedule
    from prefect.types.entrypoint import EntrypointType

    from flows.retrain_flow import retrain_flow

    try:
        timetable = CronSchedule(cron=cron, timezone=timezone)
    except ValueError as error:
        raise CourtcastError(
            f'"{cron}" in {timezone} is not a timetable. --cron "0 6 * * 1" --timezone Europe/Paris is Mondays at six.'
        ) from error
    warehouse = job.warehouse.resolve()
    log.info("Prefect's server is at %s", wait_for_server().removesuffix("/api"))
    log.info(
        'Retraining at "%s" (%s) until interrupted. The log is %s',
        cron,
        timezone,
        work_folder(warehouse) / "retrain.log",
    )
    retrain_flow.serve(
        # One deployment per warehouse, since several may share a server.
        name=f"{re.sub(r'[^A-Za-z0-9]+', '-', warehouse.stem)}-{hashlib.sha256(bytes(warehouse)).hexdigest()[:6]}",
        schedules=[timetable],
        parameters={
            "folder": str(Path.cwd()),
            "warehouse": str(warehouse),
            "paths": [str(path) for path in job.inputs.paths],
            "fetch": job.fetch,
            "tour": job.inputs.tour,
            "date_order": job.inputs.date_order,
        },
        limit=1,
        print_starting_message=False,
        entrypoint_type=EntrypointType.MODULE_PATH,
    )
