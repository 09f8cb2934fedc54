"""Serving the retrain flow on a timetable."""

import hashlib
import logging
import re
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from flows import interrupts
from flows.retrains.retrain_record import is_held, retrain_log
from flows.retrains.retraining import Retrain
from warehouse.errors import CourtcastError
from warehouse.publishing import work_folder

log = logging.getLogger("courtcast")

_DESCRIPTION = "description.txt"


def schedule(job: Retrain, cron: str, timezone: str) -> None:
    """Run until interrupted."""
    from flows.fetch.proxies import require_usable_proxies
    from flows.prefect_server import prefect_server

    if job.fetch:
        require_usable_proxies()  # Now, since an unusable proxy is hidden from all that runs beside the server.
    warehouse = job.warehouse.resolve()
    home = _home(warehouse)
    home.mkdir(parents=True, exist_ok=True)
    try:
        # `status` takes the lock for an instant, to see whether it is free.
        with FileLock(home / "lock", timeout=0.5), prefect_server(home, keeps_running=True) as wait_for_server:
            (home / _DESCRIPTION).write_text("starting", encoding="utf-8")
            _serve(job, cron, timezone, wait_for_server)
    except Timeout as error:
        raise CourtcastError(f"A schedule for {warehouse} is running already.") from error


def running_schedule(warehouse: Path) -> str | None:
    """The timetable and the server's address, if a schedule is being served."""
    file = _home(warehouse) / _DESCRIPTION
    return file.read_text(encoding="utf-8") if is_held(_home(warehouse) / "lock") and file.exists() else None


def _home(warehouse: Path) -> Path:
    return work_folder(warehouse) / "schedule"


def _serve(job: Retrain, cron: str, timezone: str, wait_for_server: Callable[[], str]) -> None:
    from prefect.client.schemas.schedules import CronSchedule
    from prefect.types.entrypoint import EntrypointType

    from flows.retrains.retrain_flow import retrain_flow

    try:
        timetable = CronSchedule(cron=cron, timezone=timezone)
    except ValueError as error:
        raise CourtcastError(
            f'"{cron}" in {timezone} is not a timetable. --cron "0 6 * * 1" --timezone Europe/Paris is Mondays at six.'
        ) from error
    warehouse = job.warehouse.resolve()
    log.info("Waiting for Prefect's server")
    description = f'"{cron}" ({timezone}), recorded at {wait_for_server().removesuffix("/api")}'
    (_home(warehouse) / _DESCRIPTION).write_text(description, encoding="utf-8")
    log.info("Retraining at %s, until interrupted.", description)
    log.info("`courtcast status` says how the last retrain went. The log is %s", retrain_log(warehouse))
    interrupts.leave_to_asyncio()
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
            "encoding": job.inputs.encoding,
        },
        limit=1,
        print_starting_message=False,
        entrypoint_type=EntrypointType.MODULE_PATH,
    )
