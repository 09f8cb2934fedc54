"""What a bettor should know of a forecast before trusting it."""

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.warehouse.builds import STALE_AFTER_DAYS
from courtcast.warehouse.database import utc_now
from courtcast.warehouse.snapshots import Dataset

_FEWEST_MATCHES, _FEWEST_IN_A_YEAR = 10, 5
_SEASON_DAYS_MISSED = 21
NO_STAKE = {
    "stale": "the tour's results end too long before the match",
    "barely_known": "a player has too few results",
    "started": "the match may have begun",
}
# A few stray rows of a later week do not make a tour current, so its end is also found without its last 0.5%.
_RESULTS_END = """
    select max(match_date), quantile_disc(match_date, 0.995) from core.matches
    where tour = $tour and match_date > (select max(match_date) - 730 from core.matches where tour = $tour)
"""


def flags_of(connection: DuckDBPyConnection, rows: Dataset) -> pd.DataFrame:
    """A column of booleans for each flag."""
    matches, features = rows.matches, rows.features
    tours = matches["tour"].unique()
    ends = {tour: connection.execute(_RESULTS_END, {"tour": tour}).fetchall()[0] for tour in tours}
    day = matches["match_date"]
    last, end = (pd.to_datetime(matches["tour"].map({tour: ends[tour][at] for tour in tours})) for at in (0, 1))
    is_behind = (matches["tour"] != "other") & (_season_day(day) - _season_day(end) > _SEASON_DAYS_MISSED)
    career, year = (
        features[[f"player1_{name}", f"player2_{name}"]].min(axis="columns").to_numpy()
        for name in ("log_career_matches", "matches_365_days")
    )
    since_start = utc_now() - pd.to_datetime(matches["starts_at"])
    return pd.DataFrame(
        {
            "stale": is_behind | ((day - last).dt.days > STALE_AFTER_DAYS),
            "barely_known": (np.expm1(career).round() < _FEWEST_MATCHES) | (year < _FEWEST_IN_A_YEAR),
            # An older card is being looked back on.
            "started": since_start.between(pd.Timedelta(0), pd.Timedelta(days=1)),
            "unknown_event": matches["is_event_unknown"],
        }
    )


def _season_day(days: pd.Series) -> pd.Series:
    """A count of days that stands still from mid-November to mid-January."""
    return 305 * days.dt.year + (days.dt.day_of_year - 10).clip(0, 305)
