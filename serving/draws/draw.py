"""A draw that is ready to forecast, whether it was typed or rebuilt."""

from dataclasses import dataclass
from datetime import date

import pandas as pd

from courtcast.serving.fixtures import UNNAMED_EVENT


@dataclass(frozen=True)
class Setting:
    tour: str
    day: date
    tournament: str
    level: str
    surface: str
    is_indoor: bool
    best_of: int

    @classmethod
    def of(cls, match: pd.Series, day: pd.Timestamp) -> "Setting":
        surface = match["surface"] if pd.notna(match["surface"]) else "unknown"
        is_indoor = surface != "unknown" and pd.notna(match["is_indoor"]) and bool(match["is_indoor"])
        best_of = 5 if pd.notna(match["best_of"]) and match["best_of"] == 5 else 3
        return cls(match["tour"], day.date(), match["tournament"], match["level"], surface, is_indoor, best_of)

    def cells(self) -> dict[str, str]:
        """As a fixture's cells. They name no round, so nothing played on the day itself is known."""
        return {
            "tour": self.tour,
            "date": self.day.isoformat(),
            "tournament": self.tournament or UNNAMED_EVENT,
            "level": self.level,
            "surface": f"indoor {self.surface}" if self.is_indoor else self.surface,
            "best_of": str(self.best_of),
        }


@dataclass(frozen=True)
class Draw:
    """`places` has a row for each place, in order.

    Its columns are `kind`, `player_id`, `player_name`, `lookup` (what finds the player in a fixture), `tag`,
    `rounds_won`, which counts a bye, and `rounds_loaded`, which leaves out the wins that were only stated. A replay has
    an `event_id`, and `rounds_won_in_the_end` for scoring alone.
    """

    setting: Setting
    places: pd.DataFrame
    event_id: str | None = None
