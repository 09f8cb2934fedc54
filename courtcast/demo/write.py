"""Simulates the demo and writes it in the layouts asked for."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from courtcast.demo.sackmann import write_sackmann
from courtcast.demo.settings import DemoSettings
from courtcast.demo.simulation.tour import simulate_tour
from courtcast.demo.tennis_data import write_tennis_data
from courtcast.demo.tml import write_tml
from courtcast.demo.valuebetennis import write_valuebetennis
from courtcast.warehouse.errors import CourtcastError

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
    if unknown := [layout for layout in layouts if layout not in WRITERS]:
        raise CourtcastError(f"The demo has no layout {unknown[0]!r}. Choose from {', '.join(WRITERS)}.")
    tours = [
        simulate_tour(tour, settings.first_season, settings.last_season, settings.size, settings.seed)
        for tour in dict.fromkeys(settings.tours)
    ]
    for layout in layouts:
        WRITERS[layout](tours, Path(folder) / layout)
    return pd.concat([simulated.matches[TRUTH_COLUMNS] for simulated in tours], ignore_index=True)
