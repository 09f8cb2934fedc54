"""One command's time from start to finish, and the most memory that it and its children held at once."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from threading import Event, Thread

import psutil

PROGRAMS = Path(sys.executable).parent
SECONDS_BETWEEN_SAMPLES = 0.1


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int

    def __add__(self, later: "Cost") -> "Cost":
        return Cost(self.seconds + later.seconds, max(self.peak_bytes, later.peak_bytes))


def measure(command: Sequence[object], folder: Path, environment: dict[str, str] | None = None) -> Cost:
    program, *arguments = map(str, command)
    samples, has_ended = [0], Event()

    def sample(process: psutil.Process) -> None:
        while not has_ended.wait(SECONDS_BETWEEN_SAMPLES):
            with suppress(psutil.Error):
                samples.append(sum(member.memory_info().rss for member in (process, *process.children(recursive=True))))

    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            [PROGRAMS / program, *arguments], cwd=folder, env=environment, stdout=output, stderr=subprocess.STDOUT
        )
        Thread(target=sample, args=[psutil.Process(process.pid)], daemon=True).start()
        status = process.wait()
        seconds = time.perf_counter() - start
        has_ended.set()
        if status:
            output.seek(0)
            raise SystemExit(f"`{program} {' '.join(arguments)}` failed:\n{output.read()[-3000:]}")
    return Cost(seconds, max(samples))


def typical(command: Sequence[object], folder: Path, runs: int = 3) -> Cost:
    """The median time of a quick command, and its highest peak."""
    costs = [measure(command, folder) for _ in range(runs)]
    return Cost(median(cost.seconds for cost in costs), max(cost.peak_bytes for cost in costs))
