"""Validation splits: which matches a fold learns from, and which it forecasts."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

import pandas as pd

FEWEST_TRAINING_MATCHES = 20
DEFAULT_SEASON_COUNT = 10


@dataclass(frozen=True)
class Fold:
    """Learn from the results known before `cutoff`, and forecast `test_season`."""

    name: str
    cutoff: date
    test_season: int


def yearly_folds(calendar: pd.DataFrame, seasons: Collection[int] | None = None) -> list[Fold]:
    """One expanding fold per season that has enough history: of `seasons`, or else the last ten.

    `calendar` has a row per match, with `season`, `match_date`, `known_date` and `is_completed`.
    """
    known = calendar.loc[calendar["is_completed"], "known_date"]
    first_days = calendar.groupby("season")["match_date"].min()
    folds = [
        Fold(str(season), first_day.date(), int(season))
        for season, first_day in zip(first_days.index, first_days, strict=True)
        if (known < first_day).sum() >= FEWEST_TRAINING_MATCHES
    ]
    if seasons is None:
        return folds[-DEFAULT_SEASON_COUNT:]
    return [fold for fold in folds if fold.test_season in seasons]
