"""The demo in TennisMyLife's layout: Sackmann's columns in another order, under other ids.

Like the real source, it has no women's qualifying, challengers or player list.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from flows.demo.files import write_csv
from flows.demo.notation import compact_date
from flows.demo.sackmann import match_table
from modeling.simulation.results import SIDES
from modeling.simulation.tour import SimulatedTour


def write_tml(tours: list[SimulatedTour], folder: Path) -> None:
    for simulated in tours:
        matches, table = simulated.matches, _match_table(simulated)
        is_qualifying, is_challenger = matches["is_qualifying"], matches["level"] == "challenger"
        is_main_tour = ~is_qualifying & ~is_challenger
        files = {"{}_wta.csv": is_main_tour}
        if simulated.tour == "atp":
            files = {
                "{}.csv": is_main_tour,
                "{}_challenger.csv": is_challenger,
                "atp_quali/{}_atp_quali.csv": is_qualifying,
            }
            write_csv(_player_table(simulated.players), folder / "ATP_Database.csv")
        for pattern, belongs in files.items():
            for season, rows in table[belongs].groupby(matches["season"]):
                write_csv(rows, folder / pattern.format(season))


def _text_ids(player_ids: pd.Series) -> pd.Series:
    return player_ids.map({number: "Z" + np.base_repr(number, 36) for number in player_ids.unique()})


def _match_table(simulated: SimulatedTour) -> pd.DataFrame:
    matches, table = simulated.matches, match_table(simulated)
    table["tourney_id"] = table["tourney_id"].str.replace("-", "-7")
    table["tourney_level"] = table["tourney_level"].replace({"A": "250"})
    columns = list(table.columns)
    columns.insert(columns.index("tourney_date"), "indoor")
    table["indoor"] = np.where(matches["level"] == "finals", "I", "O")
    for side in SIDES:
        table[f"{side}_id"] = _text_ids(table[f"{side}_id"])
        for name in (f"{side}_rank_points", f"{side}_rank"):
            columns.remove(name)
            columns.insert(columns.index(f"{side}_age") + 1, name)
    return table[columns]


def _player_table(players: pd.DataFrame) -> pd.DataFrame:
    names = players["given_name"] + " " + players["surname"]
    return pd.DataFrame(
        {
            "id": _text_ids(players["player_id"]),
            "player": names,
            "atpname": names,
            "birthdate": compact_date(players["birth_date"]),
            "weight": "",
            "height": players["height"],
            "turnedpro": "",
            "birthplace": "",
            "coaches": "",
            "hand": players["hand"],
            "backhand": "",
            "ioc": players["country"],
        }
    ).sort_values("id")
