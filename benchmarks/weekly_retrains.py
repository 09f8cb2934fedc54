"""How much the warehouse grows over a year of weekly retrains, on the simulated tour.

python benchmarks/weekly_retrains.py --weeks 52
"""

import argparse
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pandas as pd

from courtcast.demo.simulation.tour import SimulatedTour, simulate_tour
from courtcast.demo.write import WRITERS, DemoSettings

COURTCAST = Path(sys.executable).with_name("courtcast")


def write_until(tours: list[SimulatedTour], day: pd.Timestamp, folder: Path) -> None:
    known = [
        replace(
            tour,
            matches=tour.matches[tour.matches["match_date"] < day],
            rankings=tour.rankings[tour.rankings["ranking_date"] < day],
        )
        for tour in tours
    ]
    for layout in ("sackmann", "tennis-data"):
        WRITERS[layout](known, folder / layout)


def megabytes_after(command: str, folder: Path) -> float:
    warehouse = folder / "courtcast.duckdb"
    arguments = [str(COURTCAST), command, "files", "--warehouse", str(warehouse)]
    finished = subprocess.run(arguments, cwd=folder, capture_output=True, text=True, check=False)
    if finished.returncode:
        raise SystemExit(finished.stderr)
    return warehouse.stat().st_size / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=52)
    weeks = parser.parse_args().weeks
    demo = DemoSettings()
    tours = [simulate_tour(tour, demo.first_season, demo.last_season, demo.size, demo.seed) for tour in demo.tours]
    start = pd.Timestamp(demo.last_season, 1, 1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_until(tours, start, folder / "files")
        first = size = megabytes_after("run", folder)
        print(f"Before: {first:.1f} MB", flush=True)
        for week in range(1, weeks + 1):
            write_until(tours, start + pd.Timedelta(weeks=week), folder / "files")
            size = megabytes_after("retrain", folder)
            print(f"Week {week}: {size:.1f} MB", flush=True)
    print(f"After {weeks} retrains: {size:.1f} MB, {size / first:.2f} times the size before")


if __name__ == "__main__":
    main()
