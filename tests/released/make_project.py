"""Writes a project as a user of a release would have it: a simulated tour, with everything that can be stored.

Run it with that release's Python, from outside the repository: python make_project.py format-2.tar.xz
"""

import shutil
import subprocess
import sys
import tarfile
from datetime import UTC, datetime
from pathlib import Path

import duckdb
from flows.demo import DemoSettings, write_demo

FOLDER = Path("/tmp/project")
SETTINGS = """
[models.forest]
estimator = "sklearn.ensemble.RandomForestClassifier"
params = {n_estimators = 5, max_depth = 3}
features = ["elo"]
"""


def courtcast(*arguments):
    subprocess.run([Path(sys.executable).with_name("courtcast"), *arguments], cwd=FOLDER, check=True)


def write(name, *lines):
    (FOLDER / name).write_text("\n".join(lines) + "\n")


def main(archive):
    shutil.rmtree(FOLDER, ignore_errors=True)
    truth = write_demo(FOLDER / "files", DemoSettings(first_season=2022, size=0.25, tours=("atp",)))
    write("courtcast.toml", SETTINGS)
    courtcast("run", "files", "--models", "elo,xgboost,fundamental,blend,forest", "--seasons", "2024")
    players = list(truth.query("season == 2024").winner_name.value_counts().index[:4])
    write("draw.txt", *players)
    courtcast("simulate", "draw.txt", "--surface", "clay")
    courtcast("bets", "--models", "elo")
    courtcast("explain", "--model", "elo")

    # Two forecasts in time. Then one result, the same forecast too late, and the other result in the same file.
    today = datetime.now(UTC).date()
    pairs = [f"{today},atp,hard,{players[first]},{players[first + 1]}" for first in (0, 2)]
    write("fixtures.csv", "date,tour,surface,player1,player2", *pairs)
    for count in (1, 2):
        courtcast("predict", "--fixtures", "fixtures.csv", "--model", "forest")
        write("files/today.csv", "date,tour,surface,winner,loser,simulated", *(f"{pair},yes" for pair in pairs[:count]))
        courtcast("retrain")

    with duckdb.connect(FOLDER / "courtcast.duckdb", read_only=True) as connection:
        print(connection.sql("select run_id, command from store.runs"))
    with tarfile.open(archive, "w:xz", preset=9) as packed:
        for name in ("courtcast.duckdb", "courtcast.toml", "draw.txt", "fixtures.csv", "files"):
            packed.add(FOLDER / name, name)


if __name__ == "__main__":
    main(sys.argv[1])
