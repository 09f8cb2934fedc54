"""The figures that the thesis prints. `published.csv` has those of its performance tables."""

from functools import cache
from pathlib import Path

import pandas as pd

# The third article's Table 3.
COEFFICIENTS = {"Rank": -0.0012, "Points": 0.0001, "Elo": 0.0042}


def rows_of(table: str) -> list[str]:
    return [row for name, row in _figures() if name == table]


def figure(table: str, row: str, measure: str) -> float | None:
    value = _figures().get((table, row), {}).get(measure)
    return None if value is None or pd.isna(value) else float(value)


@cache
def _figures() -> dict[tuple[str, str], dict[str, float]]:
    figures = pd.read_csv(Path(__file__).with_suffix(".csv"))
    figures["return"] = figures["profit"] / figures["bets"]
    return {(row["table"], row["row"]): {str(name): row[name] for name in row} for row in figures.to_dict("records")}
