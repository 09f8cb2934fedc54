"""How the last retrain went. It is kept beside the warehouse, because a failed retrain publishes nothing."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout

from flows import interrupts
from flows.retrains.retraining import Retrain, StepRunner, retrain
from warehouse.database import utc_now
from warehouse.publishing import work_folder

log = logging.getLogger("courtcast")

STAMPED = logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S")


@dataclass(frozen=True)
class Attempt:
    """`started_at` is in UTC. `step` is the last one begun, and `cause` is that of a failure."""

    started_at: str
    outcome: Literal["running", "published", "unchanged", "failed", "interrupted", "killed"] = "running"
    step: str = "look for changes"
    cause: str = ""


def retrain_log(warehouse: Path) -> Path:
    return work_folder(warehouse) / "retrain.log"


def recorded_retrain(job: Retrain, step: StepRunner = lambda name, work: work()) -> int | None:
    """`retrain`, with its messages in the log and its outcome where `last_attempt` finds it."""
    with _turn(job.warehouse), _logging_to(retrain_log(job.warehouse)) as log_file:
        attempt = Attempt(utc_now().isoformat(" "))

        def note(**changes: Any) -> None:
            nonlocal attempt
            attempt = replace(attempt, **changes)
            _save(job.warehouse, attempt)

        def noted_step(name: str, work: Callable[[], Any]) -> Any:
            note(step=name)
            return step(name, work)

        note()
        try:
            run_id = retrain(job, noted_step)
        except BaseException as error:
            if interrupts.pressed.is_set() or not isinstance(error, Exception):
                note(outcome="interrupted")
                raise
            note(outcome="failed", cause=str(error) or type(error).__name__)
            # To the file alone: whoever catches the error tells the user.
            message = f"The retrain failed at `{attempt.step}`, and the warehouse is unchanged: {attempt.cause}"
            log_file.handle(logging.makeLogRecord({"msg": message}))
            raise
        note(outcome="unchanged" if run_id is None else "published")
        if run_id is not None:
            log.info("Published run %d.", run_id)
    return run_id


def last_attempt(warehouse: Path) -> Attempt | None:
    is_running = is_held(_lock_file(warehouse))
    try:
        attempt = Attempt(**json.loads(_record_file(warehouse).read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return None
    return replace(attempt, outcome="killed") if attempt.outcome == "running" and not is_running else attempt


def is_held(lock_file: Path) -> bool:
    """Whether a living process has the lock."""
    try:
        if lock_file.exists():
            with FileLock(lock_file, timeout=0):
                pass
    except OSError as error:
        return isinstance(error, Timeout)
    return False


@contextmanager
def _turn(warehouse: Path) -> Iterator[None]:
    """One retrain at a time owns the record."""
    work_folder(warehouse).mkdir(parents=True, exist_ok=True)
    if is_held(_lock_file(warehouse)):
        log.info("Waiting for another retrain of %s to finish", warehouse)
    with FileLock(_lock_file(warehouse)):
        yield


@contextmanager
def _logging_to(file: Path) -> Iterator[logging.Handler]:
    handler = logging.FileHandler(file, encoding="utf-8")
    handler.setFormatter(STAMPED)
    log.addHandler(handler)
    try:
        yield handler
    finally:
        log.removeHandler(handler)
        with suppress(OSError):
            handler.close()


def _save(warehouse: Path, attempt: Attempt) -> None:
    # On a full disk, the retrain's own error is the one to report.
    with suppress(OSError):
        partial = _record_file(warehouse).with_suffix(".part")
        partial.write_text(json.dumps(asdict(attempt)), encoding="utf-8")
        partial.replace(_record_file(warehouse))


def _record_file(warehouse: Path) -> Path:
    return work_folder(warehouse) / "last-retrain.json"


def _lock_file(warehouse: Path) -> Path:
    return work_folder(warehouse) / "retrain.lock"
