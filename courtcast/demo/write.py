"""Simulates the demo and writes it in the layouts asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from courtcast.demo.sackmann import write_sackmann
from courtcast.demo.simulation.tour import TOURS, simulate_tour
from courtcast.demo.tennis_data import write_tennis_data
from courtcast.demo.tml import write_tml
from courtcast.demo.valuebetennis import write_valuebetennis

WRITERS = {
    "sackmann": write_sackmann,
    "tennis-data": write_tennis_data,
    "tml": write_tml,
    "valuebetennis": write_valuebetennis,
}
TRUTH_COLUMNS = [
    *("tour", "season", "match_date", "tournament", "round"),
    *("winner_name", "loser_name", "winner_id", "loser_id", "status", "p_winner"),
]


@dataclass(frozen=True)
class DemoSettings:
    """Each tour plays about `1560 * size` matches a season: 25,000 in all by default.

    `DemoSettings(first_season=2021, size=0.25)` has about 3,000 matches, and `size=60` about 1.5 million.
    """

    seed: int = 1
    first_season: int = 2017
    last_season: int = 2024
    tours: tuple[str, ...] = TOURS
    size: float = 1.0


_DEFAULT_SETTINGS = DemoSettings()


def write_demo(
    folder: Path | str,
    settings: DemoSettings = _DEFAULT_SETTINGS,
    layouts: Sequence[str] = ("sackmann", "tennis-data"),
) -> pd.DataFrame:
    """Write one subfolder per layout, and return the truth about every simulated match.

    `p_winner` is the chance, before the match, that its winner would win it if it were completed. A
    retirement or walkover is a coin toss. The ids are those of the Sackmann layout.
    """
    tours = [
        simulate_tour(tour, settings.first_season, settings.last_season, settings.size, settings.seed)
        for tour in dict.fromkeys(settings.tours)
    ]
    for layout in layouts:
        WRITERS[layout](tours, Path(folder) / layout)
    return pd.concat([simulated.matches[TRUTH_COLUMNS] for simulated in tours], ignore_index=True)
