"""The demo in Valuebetennis's layout: both tours in one file, with opening and closing odds."""

from pathlib import Path

import numpy as np
import pandas as pd

from flows.demo.files import write_csv
from flows.demo.notation import set_scores
from modeling.simulation.tour import SimulatedTour

_CATEGORIES = {
    "slam": "Grand Chelem",
    "masters": "Masters",
    "finals": "Masters",
    "tour": "Main tour",
    "challenger": "Challenger",
}
_SURFACES = {"hard": "dur", "clay": "terre battue", "grass": "gazon"}
_NAMED_ROUNDS = {"Q1": 1, "Q2": 2, "RR": 8, "QF": 9, "SF": 10, "F": 12}
_FIRST_MAIN_DRAW_ROUND = 4
_PLAYER_ID_OFFSET = 10_000_000


def write_valuebetennis(tours: list[SimulatedTour], folder: Path) -> None:
    matches = pd.concat([simulated.matches for simulated in tours])
    matches = matches.sort_values("match_date", kind="stable", ignore_index=True)
    for season, rows in _match_table(matches).groupby(matches["season"]):
        write_csv(rows, folder / f"valuebetennis-matchs-{season}.csv", separator=";", encoding="utf-8-sig")


def _round_code(name: str, draw_size: int) -> int:
    return _NAMED_ROUNDS.get(name) or _FIRST_MAIN_DRAW_ROUND + (draw_size // int(name[1:])).bit_length() - 1


def _match_table(matches: pd.DataFrame) -> pd.DataFrame:
    # Alphabetical order says nothing about the result.
    winner_first = (matches["winner_name"] < matches["loser_name"]).to_numpy()

    def listed(position: int, name: str) -> np.ndarray:
        return np.where(winner_first == (position == 1), matches[f"winner_{name}"], matches[f"loser_{name}"])

    return pd.DataFrame(
        {
            "match_id": matches.index + 1,
            "date": matches["match_date"] + pd.Timedelta(hours=12),
            "tournoi": matches["tournament"] + " - " + matches["town"],
            "tournoi_id": matches.groupby(["season", "tour", "event_number"]).ngroup() + 1,
            "categorie": matches["level"].map(_CATEGORIES),
            "genre": matches["tour"],
            "surface": matches["surface"].map(_SURFACES).mask(matches["level"] == "finals", "dur intérieur"),
            "tour": list(map(_round_code, matches["round"], matches["draw_size"])),
            "joueur1": listed(1, "name"),
            "joueur1_id": listed(1, "id") + _PLAYER_ID_OFFSET,
            "joueur2": listed(2, "name"),
            "joueur2_id": listed(2, "id") + _PLAYER_ID_OFFSET,
            "cote1_ouverture": listed(1, "odds_pinnacle_opening"),
            "cote2_ouverture": listed(2, "odds_pinnacle_opening"),
            "cote1_cloture": listed(1, "odds_pinnacle"),
            "cote2_cloture": listed(2, "odds_pinnacle"),
            "vainqueur_id": matches["winner_id"] + _PLAYER_ID_OFFSET,
            "score": set_scores(matches, winner_first),
            "duree_min": matches["minutes"].astype("Int64").mask(matches["status"] == "walkover"),
        }
    )
