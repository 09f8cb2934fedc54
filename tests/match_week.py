"""Sixteen invented professionals who play an event every week, and the week to come."""

import random
from datetime import date, timedelta

from tests.dbt_project.cleaning.invented_rows import tml, write_files

PLAYERS = [
    *("Anton Quill", "Bruno Marsh", "Cyril Thorne", "Dario Vale", "Emil van der Harte", "Felix Ibarra Soto"),
    *("Gregor Lindqvist", "Hugo Okafor", "Ilya Petrakov", "Jan Luka Reber", "Kenji Morishita", "Leo Castell"),
    *("Milan Dvorsky", "Nils Bergen", "Otto Sandoval", "Pavel Sandoval"),
]
MONDAY = date(2025, 11, 3)
# By week of the year: the name that the source gives, its level, and its surface.
EVENTS = {
    3: ("Australian Open", "G", "Hard"),
    19: ("Rome Masters", "M", "Clay"),
    22: ("Roland Garros", "G", "Clay"),
    24: ("s Hertogenbosch", "250", "Grass"),
    25: ("Queen's Club", "500", "Grass"),
    27: ("Wimbledon", "G", "Grass"),
    40: ("Tokyo", "500", "Hard"),
    45: ("Port Alder", "250", "Clay"),
}
TOWNS = ["Elmby", "Firton", "Oakham", "Yewdale", "Larchmont", "Hazelby", "Rowan Bay", "Birchley", "Cedarville"]


def history():
    generator = random.Random(0)
    for monday in (MONDAY - timedelta(weeks=weeks) for weeks in range(95, 0, -1)):
        year, week, _ = monday.isocalendar()
        name, level, surface = EVENTS.get(week, (TOWNS[week % len(TOWNS)], "250", "Hard"))
        surface = "Carpet" if (name, year) == ("Tokyo", 2024) else surface
        left = generator.sample(PLAYERS, len(PLAYERS))
        for round_name in ("R16", "QF", "SF", "F"):
            pairs, left = zip(left[::2], left[1::2], strict=True), []
            for pair in pairs:
                winner, loser = sorted(pair, key=lambda player: PLAYERS.index(player) + generator.gauss(0, 7))
                left.append(winner)
                score = " ".join(f"6-{generator.randrange(5)}" for _ in range(3 if level == "G" else 2))
                cells = {"tourney_id": f"{year}-{week}", "tourney_level": level, "surface": surface, "score": score}
                yield tml(
                    winner, loser, monday.isoformat(), name, round=round_name, best_of=5 if level == "G" else 3, **cells
                )


def first_run(home):
    (home.folder / "data").mkdir()
    write_files(home.folder / "data", history())
    home.run("run", "data", "--models", "elo")
