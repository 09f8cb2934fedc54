"""Which event a title means, and which of its editions speaks for it on a day."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from datetime import date
from functools import cache, cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz import fuzz, process

from courtcast.modeling.resolver.event_titles import Title, alias_key, title_of, well_known_places
from courtcast.modeling.resolver.word_index import WordIndex

# Costs. A year without an edition costs 1, and so does a month or so off the event's usual week.
_OWN_TITLE, _OWN_NAME, _WELL_KNOWN_ALIAS, _OTHER_SPELLING, _PART_OF_THE_TITLE = -0.2, 0.0, 0.1, 0.4, 1.0
_LOWER_LEVELS = {"challenger": 1.6, "itf": 3.0}
_MARGIN = 0.15
_YEARS_UNTIL_DEFUNCT, _DAYS_OF_QUALIFYING = 6, 10
# "Rome Cup" in May is the Masters under some new name. In October it is another event.
_DAYS_OFF_FOR_A_PART = 45
_ORDINARY_WORDS = frozenset(["cup", "classic", "trophy", "club", "indoors", "grand", "prix", "vs"])


@dataclass(frozen=True)
class Edition:
    event_id: str
    tour: str
    tournament: str
    start_date: date
    level: str
    series: int
    surface: str
    is_indoor: bool | None
    venue_key: str

    @property
    def days_long(self) -> int:
        return 15 if self.series >= 1000 else 6

    def days_off(self, day: date) -> int:
        """How far the day is from those of this edition."""
        return max((day - self.start_date).days - self.days_long, (self.start_date - day).days - 2, 0)

    def days_off_its_week(self, day: date) -> float:
        """The same, in whichever year."""
        days_after = (day - self.start_date).days % 365.25
        return min(self.days_off(day), max(min(days_after - self.days_long, 363 - days_after), 0))

    def __str__(self) -> str:
        return f"{self.tournament} ({self.tour}, {self.level}, {self.surface})"


@dataclass(frozen=True)
class EventReading:
    """With no `edition`, the `options` are the events in doubt, or else those with a name like the unknown one.

    `lower` is a lesser namesake whose week it is, which players of that level would mean instead.
    """

    edition: Edition | None = None
    options: tuple[Edition, ...] = ()
    is_in_doubt: bool = False
    lower: Edition | None = None


@dataclass(frozen=True)
class Event:
    """`cost` is how loosely a title fits, and `last_so_called` the start of the last edition that it fits."""

    editions: list[Edition]
    cost: float
    last_so_called: date

    @property
    def is_loose(self) -> bool:
        """Whether the title is not the event's own name."""
        return self.cost >= _OTHER_SPELLING


class EventResolver:
    """`spellings` has the columns of the dbt model `event_names`. `aliases` leads from an `alias_key` to a title."""

    def __init__(self, spellings: pa.Table, aliases: Mapping[str, str], last_days: Mapping[str, date]) -> None:
        self._spellings, self._aliases, self._last_days = spellings.combine_chunks(), aliases, last_days
        self._events = cache(self._find_events)
        self.read = cache(self._read)
        self.called = cache(self._find_called)

    def title(self, text: str) -> Title:
        return title_of(self._aliases.get(alias_key(text), text))

    def events(self, text: str) -> list[Event]:
        return self._events(self.title(text))

    def _find_called(self, text: str) -> list[tuple[str, date, str]]:
        """The tour, start and venue key of each edition that a source gives this very name, or this place."""
        rows = self._rows_where("folded_name", [self.title(text).text])
        return list(zip(*(rows[name].to_pylist() for name in ("tour", "start_date", "venue_key")), strict=True))

    def similar(self, text: str, tour: str | None) -> tuple[Edition, ...]:
        """The last editions of a few events whose names are nearly this one."""
        title = title_of(text)
        near = [
            name
            for wanted in (title.phrase, " ".join(title.words))
            for name, _, _ in process.extract(wanted, self._names, scorer=fuzz.ratio, score_cutoff=82, limit=5)
        ]
        editions = [edition for name in near for event in self.events(name) for edition in event.editions]
        editions.sort(key=lambda edition: (edition.start_date.year // 5, edition.series, edition.start_date))
        latest = {edition.tournament: edition for edition in editions if tour in (None, edition.tour)}
        return tuple(sorted(latest.values(), key=lambda edition: -edition.series)[:3])

    def _read(self, text: str, day: date, tour: str | None, stated_level: str | None) -> EventReading:
        level = stated_level or self.title(text).level
        ranked, fits = [], {}
        for event in self.events(text):
            held = [edition for edition in event.editions if (edition.start_date - day).days <= _DAYS_OF_QUALIFYING]
            if not held or tour not in (None, held[0].tour):
                continue
            edition = min(held, key=lambda one: (one.days_off(day), -one.start_date.toordinal(), one.event_id))
            until = min(day, self._last_days.get(edition.tour, day))
            years_gone = max((until - edition.start_date).days / 365 - 1, 0)
            days_off = edition.days_off_its_week(day)
            is_stretched = event.cost >= _PART_OF_THE_TITLE and days_off > _DAYS_OFF_FOR_A_PART
            # "Italy Masters 2" was a Satellite, whatever its name suggests.
            is_of_level = _is_of_level(edition, stated_level if event.cost == _OWN_TITLE else level)
            if years_gone < _YEARS_UNTIL_DEFUNCT and is_of_level and not is_stretched:
                # Sponsors move on, so the event that had a name last has the better claim to it.
                cost = event.cost + min(max((until - event.last_so_called).days / 365 - 2, 0) / 5, 1)
                cost += years_gone + 0.8 * min(days_off / 10, 1) + days_off / 450 - 0.5 * (edition.days_off(day) == 0)
                fits[edition] = event.cost
                ranked.append((cost + (0 if level else _LOWER_LEVELS.get(edition.level, 0)), edition))
        if any(cost < _PART_OF_THE_TITLE for cost in fits.values()):
            ranked = [pair for pair in ranked if fits[pair[1]] < _PART_OF_THE_TITLE]
        if not ranked:
            return EventReading(options=() if level in _LOWER_LEVELS else self.similar(text, tour))
        ranked.sort(key=lambda pair: (pair[0], abs((pair[1].start_date - day).days), pair[1].event_id))
        (lowest, best), *others = ranked
        others = [(cost, other) for cost, other in others if other.tour == best.tour]
        rivals = [other for cost, other in others if cost - lowest < _MARGIN and other.surface != best.surface]
        if rivals:
            return EventReading(options=(best, *rivals[:3]), is_in_doubt=True)
        lower = (other for _, other in others if other.series < best.series and other.days_off_its_week(day) <= 7)
        is_open = level is None and best.days_off_its_week(day) > 0
        return EventReading(best, lower=next((one for one in lower if is_open and one.level in _LOWER_LEVELS), None))

    def _find_events(self, title: Title) -> list[Event]:
        places = well_known_places(title)
        names = self._names_like([title, *(place for _, place in places)])
        costs = {name: cost for name in names if (cost := _cost(title, title_of(name))) is not None}
        found = self._rows_where("folded_name", [*costs, *(name for name in names if _is_among(name, places))])
        # An event has one name in every year, so this brings its later editions too.
        rows = self._rows_where("tournament", found["tournament"].unique())
        by_event: dict[tuple, dict[Edition, float]] = defaultdict(dict)
        columns = [rows[field.name].to_pylist() for field in fields(Edition)]
        for name, *values in zip(rows["folded_name"].to_pylist(), *columns, strict=True):
            edition = Edition(*values)
            own, cost = title_of(edition.tournament), costs.get(name, np.inf)
            if own.key == title.key:
                cost = _OWN_TITLE if title.text in (own.text, f"itf {own.text}") else _OWN_NAME
            elif edition.level not in _LOWER_LEVELS and _is_among(edition.tournament, places, edition.tour):
                cost = _WELL_KNOWN_ALIAS
            editions = by_event[edition.tour, _LOWER_LEVELS.get(edition.level), edition.tournament]
            editions[edition] = min(cost, editions.get(edition, cost))
        return [
            Event(list(editions), min(editions.values()), max(called))
            for editions in by_event.values()
            if (called := [edition.start_date for edition, cost in editions.items() if cost < np.inf])
        ]

    def _names_like(self, titles: Iterable[Title]) -> list[str]:
        """Those that share a word that few have, however it is spaced."""
        index, rows = self._index, []
        for title in titles:
            respaced = {title.key, *(tail for head, tail in index.halves_of(title.key) if head in index)}
            found = sorted((index.rows_with([word]) for word in title.words if word in index), key=len)
            found += [index.rows_with([word]) for word in respaced]
            rows += [*found[:1], *(some for some in found if len(some) < 300)]
        return [self._names[row] for row in np.unique(np.concatenate([np.empty(0, int), *rows]))]

    def _rows_where(self, column: str, values: Iterable[str]) -> pa.Table:
        return self._spellings.filter(pc.is_in(self._spellings[column], pa.array(values, pa.string())))

    @cached_property
    def _names(self) -> list[str]:
        return list(self._spellings["folded_name"].unique().to_numpy(False))

    @cached_property
    def _index(self) -> WordIndex:
        return WordIndex(pa.chunked_array([pc.split_pattern(pa.array(self._names, pa.string()), " ")]))


def _cost(title: Title, known: Title) -> float | None:
    ours, theirs = set(title.words), set(known.words)
    # The place alone stands for "Targu Mures 2" or "Queen's Club".
    is_shortened = ours < theirs and all(word in _ORDINARY_WORDS or word.isdigit() for word in theirs - ours)
    if title.key == known.key or is_shortened:
        return _OTHER_SPELLING
    if title.contains(known) and not theirs <= _ORDINARY_WORDS:
        return _PART_OF_THE_TITLE + 0.2 * len(ours - theirs)
    return None


def _is_among(name: str, places: list[tuple[str, Title]], tour: str | None = None) -> bool:
    return any(place.key == title_of(name).key and (not tour or own in ("", tour)) for own, place in places)


def _is_of_level(edition: Edition, level: str | None) -> bool:
    """Sources grade the upper events differently, so only the circuit must agree."""
    return level is None or edition.tour == "other" or _LOWER_LEVELS.get(level) == _LOWER_LEVELS.get(edition.level)
