"""The one way in which both sides are timed. Only the standard library, since every environment imports it."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")


class Seconds(NamedTuple):
    wall: float
    processor: float

    def save(self, folder: Path) -> None:
        (folder / "seconds.json").write_text(json.dumps(self))

    @classmethod
    def load(cls, folder: Path) -> "Seconds":
        return cls(*json.loads((folder / "seconds.json").read_text()))


def timed(work: Callable[[], Result]) -> tuple[Result, Seconds]:
    """Do the work twice, and time the second: imports, compiling and cold files count for neither side."""
    work()
    wall, processor = time.perf_counter(), time.process_time()
    result = work()
    return result, Seconds(time.perf_counter() - wall, time.process_time() - processor)
