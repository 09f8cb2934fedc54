"""The demo in Jeff Sackmann's layout: matches of every level, players and rankings."""

from pathlib import Path

import pandas as pd

from courtcast.demo.files import write_csv
from courtcast.demo.notation import compact_date, set_scores
from courtcast.demo.simulation.players import DAYS_PER_YEAR
from courtcast.demo.simulation.results import SIDES
from courtcast.demo.simulation.tour import SimulatedTour

_LEVELS = {
    "atp": {"slam": "G", "masters": "M", "tour": "A", "finals": "F", "challenger": "C"},
    "wta": {"slam": "G", "masters": "PM", "tour": "I", "finals": "F", "challenger": "C"},
}
_LOWER_LEVEL_FILES = {"atp": "qual_chall", "wta": "qual_itf"}
_FIRST_EVENT_NUMBER = {"atp": 10_000, "wta": 50_000}
_SERVE_COUNTS = {
    "ace": "aces",
    "df": "double_faults",
    "svpt": "serve_points",
    "1stIn": "first_serves_in",
    "1stWon": "first_serves_won",
    "2ndWon": "second_serves_won",
    "SvGms": "service_games",
    "bpSaved": "break_points_saved",
    "bpFaced": "break_points_faced",
}


def write_sackmann(tours: list[SimulatedTour], folder: Path) -> None:
    for simulated in tours:
        tour, matches = simulated.tour, simulated.matches
        is_lower = matches["is_qualifying"] | (matches["level"] == "challenger")
        prefixes = is_lower.map({False: f"{tour}_matches_", True: f"{tour}_matches_{_LOWER_LEVEL_FILES[tour]}_"})
        for name, rows in match_table(simulated).groupby(prefixes + matches["season"].astype(str)):
            write_csv(rows, folder / f"{name}.csv")
        write_csv(_player_table(simulated.players), folder / f"{tour}_players.csv")
        rankings = simulated.rankings.rename(columns={"player_id": "player"})
        rankings["ranking_date"] = compact_date(rankings["ranking_date"])
        write_csv(rankings, folder / f"{tour}_rankings_current.csv")


def match_table(simulated: SimulatedTour) -> pd.DataFrame:
    matches = simulated.matches
    is_walkover = matches["status"] == "walkover"
    event_numbers = matches["event_number"] + _FIRST_EVENT_NUMBER[simulated.tour]
    markers = matches["status"].map({"completed": "", "retired": " RET", "walkover": "W/O"})
    columns: dict[str, object] = {
        "tourney_id": matches["season"].astype(str) + "-" + event_numbers.astype(str),
        "tourney_name": matches["tournament"],
        "surface": matches["surface"].str.title(),
        "draw_size": matches["draw_size"],
        "tourney_level": matches["level"].map(_LEVELS[simulated.tour]),
        "tourney_date": compact_date(matches["event_date"]),
        "match_num": matches["match_number"],
    }
    for side in SIDES:
        age_in_days = (matches["event_date"] - matches[f"{side}_birth_date"]).dt.days
        columns |= {
            f"{side}_id": matches[f"{side}_id"],
            f"{side}_seed": "",
            f"{side}_entry": matches[f"{side}_entry"],
            f"{side}_name": matches[f"{side}_name"],
            f"{side}_hand": matches[f"{side}_hand"],
            f"{side}_ht": matches[f"{side}_height"],
            f"{side}_ioc": matches[f"{side}_country"],
            f"{side}_age": (age_in_days / DAYS_PER_YEAR).round(1),
        }
    columns |= {
        "score": set_scores(matches) + markers,
        "best_of": matches["best_of"],
        "round": matches["round"],
        "minutes": matches["minutes"].astype("Int64").mask(is_walkover),
    }
    for side in SIDES:
        for header, count in _SERVE_COUNTS.items():
            columns[f"{side[0]}_{header}"] = matches[f"{side}_{count}"].astype("Int64").mask(is_walkover)
    for side in SIDES:
        columns |= {f"{side}_rank": matches[f"{side}_rank"], f"{side}_rank_points": matches[f"{side}_points"]}
    return pd.DataFrame(columns)


def _player_table(players: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "player_id": players["player_id"],
            "name_first": players["given_name"],
            "name_last": players["surname"],
            "hand": players["hand"],
            "dob": compact_date(players["birth_date"]),
            "ioc": players["country"],
            "height": players["height"],
            "wikidata_id": "",
        }
    ).sort_values("player_id")
