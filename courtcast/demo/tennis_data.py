"""The demo in tennis-data.co.uk's layout: the main tour's main draws, with match days and odds."""

from pathlib import Path

import pandas as pd

from courtcast.demo.files import write_csv, write_workbook
from courtcast.demo.simulation.results import SIDES
from courtcast.demo.simulation.tour import SimulatedTour

_SERIES = {
    "atp": {"slam": "Grand Slam", "masters": "Masters 1000", "tour": "ATP250", "finals": "Masters Cup"},
    "wta": {"slam": "Grand Slam", "masters": "WTA1000", "tour": "WTA250", "finals": "Tour Championships"},
}
_NAMED_ROUNDS = {"RR": "Round Robin", "QF": "Quarterfinals", "SF": "Semifinals", "F": "The Final"}
_COUNTED_ROUNDS = {1: "1st Round", 2: "2nd Round", 4: "3rd Round", 8: "4th Round"}
_BOOKMAKERS = {"B365": "bet365", "PS": "pinnacle", "Max": "best", "Avg": "average"}


def write_tennis_data(tours: list[SimulatedTour], folder: Path) -> None:
    for simulated in tours:
        matches = simulated.matches
        matches = matches[~matches["is_qualifying"] & (matches["level"] != "challenger")]
        for season, rows in _match_table(simulated.tour, matches).groupby(matches["season"]):
            # Workbooks are slow to write, and one is enough to exercise their reader.
            if season == matches["season"].max():
                write_workbook(rows, folder / f"{simulated.tour}_{season}.xlsx")
            else:
                write_csv(rows, folder / f"{simulated.tour}_{season}.csv")


def _round_label(name: str, draw_size: int) -> str:
    return _NAMED_ROUNDS.get(name) or _COUNTED_ROUNDS[draw_size // int(name[1:])]


def _match_table(tour: str, matches: pd.DataFrame) -> pd.DataFrame:
    columns: dict[str, object] = {
        tour.upper(): matches["event_number"],
        "Location": matches["town"],
        "Tournament": matches["tournament"],
        "Date": matches["match_date"],
        "Series" if tour == "atp" else "Tier": matches["level"].map(_SERIES[tour]),
        "Court": (matches["level"] == "finals").map({True: "Indoor", False: "Outdoor"}),
        "Surface": matches["surface"].str.title(),
        "Round": list(map(_round_label, matches["round"], matches["draw_size"])),
        "Best of": matches["best_of"],
    }
    for side in SIDES:
        columns[side.title()] = matches[f"{side}_surname"] + " " + matches[f"{side}_given_name"].str[0] + "."
    for header, name in (("Rank", "rank"), ("Pts", "points")):
        columns |= {f"W{header}": matches[f"winner_{name}"], f"L{header}": matches[f"loser_{name}"]}
    for number in range(1, 6 if tour == "atp" else 4):
        winner, loser = (matches[f"{side}_games_{number}"].astype("Int64") for side in SIDES)
        is_unplayed = winner + loser == 0
        columns |= {f"W{number}": winner.mask(is_unplayed), f"L{number}": loser.mask(is_unplayed)}
    for header, side in zip(("Wsets", "Lsets"), SIDES, strict=True):
        columns[header] = matches[f"{side}_sets"].astype("Int64").mask(matches["status"] == "walkover")
    columns["Comment"] = matches["status"].str.title()
    for header, name in _BOOKMAKERS.items():
        columns |= {f"{header}W": matches[f"winner_odds_{name}"], f"{header}L": matches[f"loser_odds_{name}"]}
    return pd.DataFrame(columns)
