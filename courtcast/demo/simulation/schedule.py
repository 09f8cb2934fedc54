"""The invented events, which come round in the same week of every season."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

import numpy as np

from courtcast.demo.simulation.names import COUNTRIES, NameMaker

MATCHES_PER_SEASON = 1560
PLAYERS = 110
QUALIFYING_DRAW_PER_PLACE = 4

_SLAM_WEEKS = (2, 20, 25, 33)
_FINALS_WEEK = 44
_OPEN_WEEKS = [week for week in range(43) if week not in _SLAM_WEEKS and week - 1 not in _SLAM_WEEKS]
_TITLES = {
    "slam": "Championships",
    "masters": "Masters",
    "tour": "Open",
    "finals": "Finals",
    "challenger": "CH",
}


@dataclass(frozen=True)
class Event:
    number: int
    town: str
    level: str
    week: int
    draw_size: int
    country: str
    surface: str
    best_of: int

    @property
    def name(self) -> str:
        return f"{self.town} {_TITLES[self.level]}"

    @property
    def qualifiers(self) -> int:
        return 0 if self.level in ("challenger", "finals") else self.draw_size // 16

    @property
    def wild_cards(self) -> int:
        return 0 if self.level == "finals" else max(self.draw_size // 8, 2)

    @property
    def entrants(self) -> int:
        return self.draw_size + self.qualifiers * (QUALIFYING_DRAW_PER_PLACE - 1)


def first_monday(season: int) -> int:
    """The season's week 0, in days from 1970-01-01. The qualifying weekend before it is in January too."""
    earliest = date(season, 1, 3)
    return (earliest - date(1970, 1, 1)).days + -earliest.weekday() % 7


def invent_events(tour: str, size: float, names: NameMaker, rng: np.random.Generator) -> list[Event]:
    """About `size * MATCHES_PER_SEASON` matches' worth of events, the grandest first.

    The main tour stops growing at one event a week; challengers make up the rest.
    """
    events: list[Event] = []

    def add(level: str, week: int, draw_size: int) -> None:
        surface = "clay" if 12 <= week <= 21 else "grass" if 22 <= week <= 27 else "hard"
        best_of = 5 if (tour, level) == ("atp", "slam") else 3
        host = str(rng.choice(COUNTRIES))
        events.append(Event(len(events) + 1, names.town(), level, week, draw_size, host, surface, best_of))

    draw = 32 if size >= 0.75 else 16
    large_draw = 2 * draw if size >= 2 else draw
    for week in _SLAM_WEEKS:
        add("slam", week, 2 * large_draw)
    add("finals", _FINALS_WEEK, 8)
    main_tour_weeks = _spread_over_season(int(np.clip(23 * size * 32 / draw, 5, len(_OPEN_WEEKS))))
    for index, week in enumerate(main_tour_weeks):
        add("masters" if index % 5 == 2 else "tour", week, draw)
    remaining = size * MATCHES_PER_SEASON - sum(event.entrants - 1 for event in events)
    challenger_draw = large_draw // 2
    for week in _spread_over_season(max(round(remaining / (challenger_draw - 1)), 3)):
        add("challenger", week, challenger_draw)
    return events


def places_needed(events: list[Event], size: float) -> int:
    """How many active players fill the busiest week, with some to spare."""
    entrants: Counter[int] = Counter()
    for event in events:
        entrants[event.week] += event.entrants
    return max(round(PLAYERS * size), max(entrants.values()) + 12)


def _spread_over_season(count: int) -> list[int]:
    return [_OPEN_WEEKS[index * len(_OPEN_WEEKS) // count] for index in range(count)]
