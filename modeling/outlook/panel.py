"""One measure of one tour, as a table of players by seasons."""

from dataclasses import dataclass
from typing import Self

import pandas as pd

from courtcast.modeling.outlook.measures import Measure

FEWEST_MATCHES = 10
# A season's total means little if more of its matches went uncounted.
LEAST_SHARE_COUNTED = 0.8


@dataclass(frozen=True)
class Panel:
    """The columns are consecutive seasons, and one that does not count is NaN. `births` are in years, or NaN."""

    measure: Measure
    values: pd.DataFrame
    matches: pd.DataFrame
    births: pd.Series

    @classmethod
    def of(cls, seasons: pd.DataFrame, measure: Measure, keeps_thin_seasons: bool = False) -> Self:
        """From the rows of one tour in `analytics.player_seasons`."""
        matches = seasons["matches_with_statistics" if measure.needs_statistics else "matches"]
        counts = seasons["is_finished"] & seasons[measure.name].notna()
        if not keeps_thin_seasons:
            counts &= matches >= FEWEST_MATCHES
            if measure.is_total:
                counts &= ~seasons["is_shortened"] & (matches >= LEAST_SHARE_COUNTED * seasons["matches"])
        rows = seasons.assign(value=seasons[measure.name], weight=matches, birth=seasons["season"] - seasons["age"])
        rows = rows[counts].astype(dict.fromkeys(["value", "weight", "birth"], float))
        columns = range(int(seasons["season"].min()), int(seasons["season"].max()) + 1)
        values, weights = (
            rows.pivot(index="player_id", columns="season", values=name).reindex(columns=columns)
            for name in ("value", "weight")
        )
        return cls(measure, values, weights, rows.groupby("player_id")["birth"].first().reindex(values.index))

    def career(self, player_id: str, through: int) -> pd.Series:
        """The player's seasons that count, up to `through`."""
        return self.values.reindex([player_id]).iloc[0].loc[:through].dropna()
