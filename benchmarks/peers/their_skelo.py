"""skelo's side of `elo`."""

import sys
from pathlib import Path

import numpy as np
from skelo.model.elo import EloEstimator

from benchmarks.peers.timing import timed


def main(folder: Path) -> None:
    given = np.load(folder / "given.npz")
    matches, k = given["matches"], int(given["k"])
    first_won = np.ones(len(matches), int)
    fitted, seconds = timed(lambda: EloEstimator(default_k=k).fit(matches, first_won))
    seconds.save(folder)
    histories = fitted.rating_model.ratings
    # A player's first entry is the rating before any match.
    np.save(
        folder / "ratings.npy", [entry["rating"] for player in sorted(histories) for entry in histories[player][1:]]
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
