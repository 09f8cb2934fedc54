"""Which rule decided a final set, by event and season."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.points.rules import FinalSet

# Wimbledon's tie-break at 12-12, of 2019 and 2021, is so rare that those years count as advantage sets.
_LAST_ADVANTAGE_AT_SLAM = {"melbourne": 2018, "roland garros": 2021, "wimbledon": 2021}
_LAST_ADVANTAGE_IN_TEAMS = {"atp": 2015, "wta": 2017}
_FIRST_LONG_TIEBREAK, _FIRST_IN_MELBOURNE = 2022, 2019


def final_sets(matches: pd.DataFrame) -> NDArray:
    """A `FinalSet`'s value for each row, from `tour`, `level`, `venue_key` and `match_date`."""
    year = matches["match_date"].dt.year
    tour, level, venue = (matches[name].astype(object) for name in ("tour", "level", "venue_key"))
    is_slam = level == "slam"
    is_advantage = (is_slam & (year <= venue.map(_LAST_ADVANTAGE_AT_SLAM))) | (
        (level == "team") & (year <= tour.map(_LAST_ADVANTAGE_IN_TEAMS))
    )
    is_long = is_slam & (year >= np.where(venue == "melbourne", _FIRST_IN_MELBOURNE, _FIRST_LONG_TIEBREAK))
    return np.select([is_advantage, is_long], [FinalSet.ADVANTAGE, FinalSet.LONG_TIEBREAK], FinalSet.TIEBREAK)
