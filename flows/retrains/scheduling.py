"""Serving a retrain flow on a timetable."""

import hashlib
import logging
import re
from pathlib import Path
from typing import Any

from prefect import Flow
from prefect.client.schemas.schedules import CronSchedule
from prefect.types.entrypoint import EntrypointType

from courtcast.flows import interrupts
from courtcast.flows.retrains.retrain_record import retrain_log, schedule_file
from courtcast.flows.server import Server
from courtcast.warehouse.errors import CourtcastError

log = logging.getLogger("courtcast")


def serve_schedule(
    flow: Flow[..., Any], warehouse: Path, parameters: dict[str, Any], cron: str, timezone: str, server: Server
) -> None:
    """Run until interrupted."""
    try:
        timetable = CronSchedule(cron=cron, timezone=timezone)
    except ValueError as error:
        raise CourtcastError(
            f'"{cron}" in {timezone} is not a timetable. --cron "0 6 * * 1" --timezone Europe/Paris is Mondays at six.'
        ) from error
    log.info("Waiting for Prefect's server")
    description = f'"{cron}" ({timezone}), recorded at {server.wait().removesuffix("/api")}'
    schedule_file(warehouse).write_text(description, encoding="utf-8")
    log.info("Retraining at %s, until interrupted.", description)
    log.info("`courtcast status` says how the last retrain went. The log is %s", retrain_log(warehouse))
    interrupts.leave_to_asyncio()
    flow.serve(
        # One deployment per warehouse, since several may share a server.
        name=f"{re.sub(r'[^A-Za-z0-9]+', '-', warehouse.stem)}-{hashlib.sha256(bytes(warehouse)).hexdigest()[:6]}",
        schedules=[timetable],
        parameters={"warehouse": warehouse, **parameters},
        limit=1,
        print_starting_message=False,
        entrypoint_type=EntrypointType.MODULE_PATH,
    )
