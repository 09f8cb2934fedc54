"""The demo in TennisMyLife's layout: Sackmann's columns in another order, under other ids, with that source's habits.

Like the real source, it has no women's qualifying, challengers or player list.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from courtcast.demo.files import write_csv
from courtcast.demo.notation import compact_date
from courtcast.demo.sackmann import match_table
from courtcast.demo.simulation.results import SIDES
from courtcast.demo.simulation.tour import SimulatedTour

# Shares of the events, of the last season's Challenger finals, and of the rows.
DATED_BY_FINAL, DATED_LATE, BLANK_FINAL, EXCHANGED_COUNTS, WRONG_ID = 0.8, 0.03, 0.1, 0.003, 0.005


def write_tml(tours: list[SimulatedTour], folder: Path) -> None:
    for simulated in tours:
        matches, table = simulated.matches, _match_table(simulated)
        is_qualifying, is_challenger = matches["is_qualifying"], matches["level"] == "challenger"
        is_main_tour = ~is_qualifying & ~is_challenger
        files = {"{}_wta.csv": is_main_tour}
        ongoing_files = {"wta_ongoing_tourneys.csv": is_main_tour}
        if simulated.tour == "atp":
            files = {
                "{}.csv": is_main_tour,
                "{}_challenger.csv": is_challenger,
                "atp_quali/{}_atp_quali.csv": is_qualifying,
            }
            ongoing_files = {"ongoing_tourneys.csv": is_main_tour, "challenger_ongoing_tourneys.csv": is_challenger}
            write_csv(_player_table(simulated.players), folder / "ATP_Database.csv")
        for pattern, belongs in files.items():
            for season, rows in table[belongs].groupby(matches["season"]):
                write_csv(rows, folder / pattern.format(season))
        # The last week is in its season's file already, and has the event's date where that has days.
        for name, belongs in ongoing_files.items():
            is_last_week = belongs & (matches["event_date"] == matches["event_date"][belongs].max())
            write_csv(table[is_last_week].assign(tourney_date=compact_date(matches["event_date"])), folder / name)


def _text_ids(player_ids: pd.Series) -> pd.Series:
    return player_ids.map({number: "Z" + np.base_repr(number, 36) for number in player_ids.unique()})


def _match_table(simulated: SimulatedTour) -> pd.DataFrame:
    matches, table = simulated.matches, match_table(simulated)
    table["tourney_id"] = table["tourney_id"].str.replace("-", "-7")
    table["tourney_level"] = table["tourney_level"].replace({"A": "250"})
    table["tourney_name"] = table["tourney_name"].str.removesuffix(" CH")
    columns = list(table.columns)
    columns.insert(columns.index("tourney_date"), "indoor")
    table["indoor"] = np.where(matches["level"] == "finals", "I", "O")
    for side in SIDES:
        table[f"{side}_id"] = _text_ids(table[f"{side}_id"])
        for name in (f"{side}_rank_points", f"{side}_rank"):
            columns.remove(name)
            columns.insert(columns.index(f"{side}_age") + 1, name)
    return _with_habits(table[columns], matches)


def _with_habits(table: pd.DataFrame, matches: pd.DataFrame) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    events = table.groupby("tourney_id").ngroup()
    event_chance, row_chance = rng.random(events.max() + 1)[events], rng.random(len(table))
    is_challenger, is_last_season = matches["level"] == "challenger", matches["season"] == matches["season"].max()

    days_late = np.select(
        [is_challenger & ~is_last_season & (event_chance < DATED_BY_FINAL), event_chance > 1 - DATED_LATE], [6, 7]
    )
    has_days = is_last_season & (matches["tour"] == "atp") & ~is_challenger & ~matches["is_qualifying"]
    dates = matches["match_date"].where(has_days, matches["event_date"] + pd.to_timedelta(days_late, unit="D"))
    table["tourney_date"] = compact_date(dates)

    finals = table.index[is_challenger & is_last_season & (matches["round"] == "F")]
    table.loc[finals[:: round(1 / BLANK_FINAL)], "round"] = ""
    winners, losers = ([name for name in table.columns if name.startswith(side)] for side in ("w_", "l_"))
    is_exchanged = row_chance < EXCHANGED_COUNTS
    table.loc[is_exchanged, winners + losers] = table.loc[is_exchanged, losers + winners].to_numpy()
    table["loser_id"] = table["loser_id"].mask(row_chance > 1 - WRONG_ID, table["winner_id"].shift(3).bfill())
    return table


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
