"""Validation splits: which matches a fold learns from, and which it forecasts.

A *calendar* has a row per match, with `season`, `event_id`, `match_date`, `known_date` and `is_completed`.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import TYPE_CHECKING

from courtcast.modeling.errors import ModelingError

if TYPE_CHECKING:
    import pandas as pd

FEWEST_TRAINING_MATCHES = 20
DEFAULT_SEASON_COUNT = 10
LEAVE_ONE_OUT = "leave-one-tournament-out"
SPLITS = ("yearly", "rolling-seasons", "expanding-tournaments", "rolling-tournaments", LEAVE_ONE_OUT)
DEFAULT_WINDOWS = {"rolling-seasons": 3, "rolling-tournaments": 12}


@dataclass(frozen=True)
class Fold:
    """Learn from the results known before `cutoff`, and forecast `test_season`, or only its `test_event`."""

    name: str
    cutoff: date
    test_season: int
    # Never learnt from, even if it was played before the cutoff.
    test_event: str | None = None
    # A rolling window's limits.
    first_training_season: int | None = None
    training_events: tuple[str, ...] | None = None


def trains_on_future(split: str | None) -> bool:
    return split == LEAVE_ONE_OUT


def window_of(split: str, window: int | None) -> int | None:
    """The length of the split's rolling window, or None if it has none."""
    if split not in SPLITS:
        raise ModelingError(f"There is no split {split!r}. Choose from {', '.join(SPLITS)}.")
    if window is not None and split not in DEFAULT_WINDOWS:
        raise ModelingError(f"The split {split} has no window. Only {' and '.join(DEFAULT_WINDOWS)} have one.")
    if window is not None and window < 1:
        raise ModelingError("A window is at least one season or tournament long.")
    return window or DEFAULT_WINDOWS.get(split)


def folds_of(
    split: str, calendar: pd.DataFrame, seasons: Collection[int] | None = None, window: int | None = None
) -> list[Fold]:
    """The split's folds, oldest first. A rolling split starts once its window is full."""
    window = window_of(split, window)
    if split in ("yearly", "rolling-seasons"):
        return yearly_folds(calendar, seasons, window)
    return _tournament_folds(calendar, seasons, window, trains_on_future(split))


def yearly_folds(
    calendar: pd.DataFrame, seasons: Collection[int] | None = None, window: int | None = None
) -> list[Fold]:
    """One fold per season that has enough history: of `seasons`, or else the last ten."""
    completed = calendar[calendar["is_completed"]]
    first_days = calendar.groupby("season")["match_date"].min()
    folds = []
    for season, first_day in zip(first_days.index, first_days, strict=True):
        fold = Fold(str(season), first_day.date(), int(season))
        is_training = completed["known_date"] < first_day
        if window is not None:
            fold = replace(fold, first_training_season=int(season) - window)
            is_training &= (completed["season"] >= season - window) & (season - window >= first_days.index[0])
        if is_training.sum() >= FEWEST_TRAINING_MATCHES:
            folds.append(fold)
    if seasons is None:
        return folds[-DEFAULT_SEASON_COUNT:]
    return [fold for fold in folds if fold.test_season in seasons]


def _tournament_folds(
    calendar: pd.DataFrame, seasons: Collection[int] | None, window: int | None, sees_future: bool
) -> list[Fold]:
    """One fold per tournament of `seasons`, or else of the last season, which on a full tour is already over sixty."""
    events = calendar.groupby("event_id").agg(
        season=("season", "min"), start=("match_date", "min"), end=("known_date", "max"), size=("is_completed", "sum")
    )
    events = events.reset_index().sort_values(["start", "event_id"])
    by_end = events[events["size"] > 0].sort_values(["end", "event_id"])
    known = calendar.loc[calendar["is_completed"], "known_date"]
    tested = events[events["season"].isin([events["season"].max()] if seasons is None else list(seasons))]
    folds = []
    for event, season, start, _, size in tested.itertuples(index=False):
        fold = Fold(f"{start:%Y-%m-%d}-{event}", start.date(), int(season), event)
        if sees_future:
            fold = replace(fold, cutoff=events["end"].max().date() + timedelta(days=1))
            training_size = len(known) - size
        elif window is None:
            training_size = (known < start).sum()
        else:
            # Finished ones only: a tournament of the same week has not yet happened.
            latest = by_end[by_end["end"] < start].tail(window)
            fold = replace(fold, training_events=tuple(latest["event_id"]))
            training_size = latest["size"].sum() if len(latest) == window else 0
        if training_size >= FEWEST_TRAINING_MATCHES:
            folds.append(fold)
    return folds
