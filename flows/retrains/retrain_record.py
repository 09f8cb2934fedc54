"""How the last retrain went, and whether one is scheduled. Both are kept beside the warehouse.

A failed retrain publishes nothing.
"""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout

from courtcast.flows import interrupts
from courtcast.warehouse.database import utc_now
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.publishing import make_work_folder, work_folder

log = logging.getLogger("courtcast")

STAMPED = logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S")


@dataclass(frozen=True)
class Attempt:
    """`started_at` is in UTC. `step` is the last one begun, and `cause` is that of a failure."""

    started_at: str
    outcome: Literal["running", "published", "unchanged", "failed", "interrupted", "killed"] = "running"
    step: str = "look for changes"
    cause: str = ""


@dataclass
class _Record:
    warehouse: Path
    attempt: Attempt


_under_way: ContextVar[_Record | None] = ContextVar("retrain", default=None)


def retrain_log(warehouse: Path) -> Path:
    return work_folder(warehouse) / "retrain.log"


@contextmanager
def recording_attempt(warehouse: Path) -> Iterator[None]:
    """Keep a retrain's messages in the log, and its outcome where `last_attempt` finds it. It may be nested."""
    if _under_way.get():
        yield
        return
    with _turn(warehouse), _logging_to(retrain_log(warehouse)) as log_file:
        _under_way.set(record := _Record(warehouse, Attempt(utc_now().isoformat(" "))))
        try:
            note()
            yield
            note(outcome="published" if record.attempt.outcome == "published" else "unchanged")
        except BaseException as error:
            if interrupts.pressed.is_set() or not isinstance(error, Exception):
                note(outcome="interrupted")
                raise
            note(outcome="failed", cause=str(error) or type(error).__name__)
            # To the file alone: whoever catches the error tells the user.
            message = f"The retrain failed at `{record.attempt.step}`, and the warehouse is unchanged: {error}"
            log_file.handle(logging.makeLogRecord({"msg": message}))
            raise
        finally:
            _under_way.set(None)


def note(**changes: Any) -> None:
    """Change the record of the retrain that is under way, if there is one."""
    if record := _under_way.get():
        record.attempt = replace(record.attempt, **changes)
        _save(record.warehouse, record.attempt)


def last_attempt(warehouse: Path) -> Attempt | None:
    is_running = is_held(_lock_file(warehouse))
    try:
        attempt = Attempt(**json.loads(_record_file(warehouse).read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return None
    return replace(attempt, outcome="killed") if attempt.outcome == "running" and not is_running else attempt


@contextmanager
def holding_schedule(warehouse: Path) -> Iterator[None]:
    """A warehouse has one schedule at most."""
    make_work_folder(warehouse)
    schedule_file(warehouse).parent.mkdir(exist_ok=True)
    try:
        # `status` takes the lock for an instant, to see whether it is free.
        with FileLock(schedule_file(warehouse).with_name("lock"), timeout=0.5):
            schedule_file(warehouse).write_text("starting", encoding="utf-8")
            yield
    except Timeout as error:
        raise CourtcastError(f"A schedule for {warehouse} is running already.") from error


def running_schedule(warehouse: Path) -> str | None:
    """The timetable and the server's address, if a schedule is being served."""
    file = schedule_file(warehouse)
    return file.read_text(encoding="utf-8") if is_held(file.with_name("lock")) and file.exists() else None


def schedule_file(warehouse: Path) -> Path:
    return work_folder(warehouse) / "schedule" / "description.txt"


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
    make_work_folder(warehouse)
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
