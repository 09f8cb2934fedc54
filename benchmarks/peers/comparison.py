"""A peer in an environment of its own, and what comparing with it gives."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.peers.timing import Seconds


@dataclass(frozen=True)
class Comparison:
    work: str
    ours: Seconds
    theirs: Seconds
    largest_difference: float


@dataclass(frozen=True)
class Peer:
    name: str
    requirement: str
    environments: Path

    def run(self, folder: Path) -> Seconds:
        """Run `their_<name>` on the files in the folder, where it leaves its results."""
        command = [self._python(), "-m", f"{__package__}.their_{self.name}", folder]
        settings = os.environ | {"DO_NOT_TRACK": "1", "FEAST_USAGE": "False"}
        subprocess.run(command, cwd=Path(__file__).parents[2], env=settings, stdout=sys.stderr, check=True)
        return Seconds.load(folder)

    def _python(self) -> Path:
        home = self.environments.resolve() / self.name
        python, receipt = home / ("Scripts" if os.name == "nt" else "bin") / "python", home / "installed.txt"
        if not receipt.exists() or receipt.read_text() != self.requirement:
            print(f"Installing {self.requirement} in {home}", file=sys.stderr)
            subprocess.run([sys.executable, "-m", "venv", home], check=True)
            subprocess.run([python, "-m", "pip", "install", "--quiet", self.requirement], check=True)
            receipt.write_text(self.requirement)
        return python


def largest_difference(ours: NDArray, theirs: NDArray) -> float:
    """Infinite if the shapes differ, or a value is missing on one side only."""
    if ours.shape != theirs.shape or (np.isnan(ours) != np.isnan(theirs)).any():
        return float("inf")
    return float(np.nanmax(np.abs(ours - theirs)))
