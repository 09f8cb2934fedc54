"""Who the invented players are, and when their careers start and end."""

import numpy as np
import pandas as pd

from courtcast.demo.simulation.names import COUNTRIES, NameMaker

DAYS_PER_YEAR = 365.25
_FIRST_ID = {"atp": 900_001, "wta": 5_900_001}


def invent_players(
    tour: str, places: int, first_day: int, last_day: int, names: NameMaker, rng: np.random.Generator
) -> pd.DataFrame:
    """One row per player. Days count from 1970-01-01.

    Each career's end is another's debut, so exactly `places` players are active on any day.
    """
    careers = []
    for _ in range(places):
        debut = None
        while debut is None or debut <= last_day:
            length = int(rng.uniform(8, 16) * DAYS_PER_YEAR)
            if debut is None:
                debut = first_day - int(rng.random() * length)
            careers.append((debut - int(rng.uniform(17, 21) * DAYS_PER_YEAR), debut, debut + length))
            debut += length
    players = pd.DataFrame(careers, columns=["birth_day", "debut_day", "end_day"])
    count = len(players)
    return players.assign(
        tour=tour,
        player_id=_FIRST_ID[tour] + rng.permutation(count),
        given_name=[names.given_name(tour) for _ in range(count)],
        surname=[names.surname() for _ in range(count)],
        country=rng.choice(COUNTRIES, count),
        hand=np.where(rng.random(count) < 0.13, "L", "R"),
        height=rng.normal(186 if tour == "atp" else 174, 6, count).round().astype(int),
        birth_date=pd.to_datetime(players["birth_day"], unit="D"),
    )
