"""statsmodels' side of `subsets`."""

import os

# As on our side. For matrices this small, more threads are slower.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from statsmodels.discrete.discrete_model import Logit

from benchmarks.peers.timing import timed


def search(given: dict[str, NDArray]) -> NDArray:
    """Held-out matches by subsets."""
    forecasts = []
    for fold in range(given["fold_count"]):
        training, won, held_out = (given[f"{part}_{fold}"] for part in ("training", "won", "held_out"))
        columns = [Logit(won, training[:, used]).fit(disp=0).predict(held_out[:, used]) for used in given["is_used"]]
        forecasts.append(np.column_stack(columns))
    return np.vstack(forecasts)


def main(folder: Path) -> None:
    given = dict(np.load(folder / "given.npz"))
    forecasts, seconds = timed(lambda: search(given))
    seconds.save(folder)
    np.save(folder / "forecasts.npy", forecasts)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
