"""The resolver, on a warehouse's players and events. Cards, draws, typed results and bets all ask it."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, partial

from duckdb import DuckDBPyConnection

from courtcast.modeling.resolver.events import Edition, EventReading, EventResolver
from courtcast.modeling.resolver.namesakes import TOP, tier_of
from courtcast.modeling.resolver.players import PlayerResolver
from courtcast.modeling.resolver.readings import Reading
from courtcast.modeling.resolver.roster import Player, Roster
from courtcast.warehouse.activity import spells_of_play
from courtcast.warehouse.aliases import meanings
from courtcast.warehouse.builds import last_result_day
from courtcast.warehouse.errors import CourtcastError

log = logging.getLogger("courtcast")

_NOTES_SHOWN = 40


@dataclass(frozen=True)
class Resolved:
    """The players and the event of one match or draw. `level` is the one stated, or else the one in the title."""

    tour: str | None
    players: list[Reading]
    title: str | None
    event: EventReading
    level: str | None

    @property
    def edition(self) -> Edition | None:
        return self.event.edition

    @property
    def tournament(self) -> str | None:
        """Our name for it. An ITF event's prize money changes from week to week, so its title stays."""
        return self.edition.tournament if self.edition and self.edition.level != "itf" else self.title

    @property
    def event_doubt(self) -> str | None:
        if not self.event.is_in_doubt:
            return None
        return f'"{self.title}" could be {" or ".join(map(str, self.event.options))}: give its name, or the level'

    @property
    def unknown_event(self) -> str | None:
        if not self.title or self.edition or self.event.is_in_doubt:
            return None
        options = " or ".join(edition.tournament for edition in self.event.options)
        return f'the tournament "{self.title}" is unknown' + (f" (did you mean {options}?)" if options else "")


class Resolver:
    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        roster = Roster(connection.sql("from serving.player_names").to_arrow_table())
        self.players = PlayerResolver(roster, partial(spells_of_play, connection), meanings(connection, "player"))
        self._notes: dict[str, None] = {}

    @cached_property
    def events(self) -> EventResolver:
        spellings = self._connection.sql("from serving.event_names").to_arrow_table()
        return EventResolver(spellings, meanings(self._connection, "event"), self.players.roster.last_days)

    def read(
        self,
        names: Sequence[str],
        day: date,
        tour: str | None = None,
        title: str | None = None,
        level: str | None = None,
        is_qualifying: bool = False,
    ) -> Resolved:
        """The event tells the players' tour and level, and they in turn tell which event of that name it is."""
        if not title:
            return Resolved(
                *self.players.read(names, day, tour, tier_of(level, is_qualifying)), None, EventReading(), level
            )
        hints = self.events.title(title)
        hinted_tour = tour or (hints.tour if hints.tour in self.players.roster.last_days else None)
        likely = self.events.read(title, day, hinted_tour, level).edition
        tier = tier_of(level or hints.level or (likely.level if likely else None), is_qualifying)
        found, readings = self.players.read(names, day, hinted_tour, tier)
        # A club has a Ladies' Cup too.
        if hinted_tour != tour and not any(reading.player for reading in readings):
            elsewhere = self.players.read(names, day, None, tier)
            found, readings = elsewhere if any(reading.player for reading in elsewhere[1]) else (found, readings)
        event = self.events.read(title, day, found, level)
        known = [reading.player for reading in readings if reading.player]
        if event.lower and known and self.players.usual_tier(known, day) != TOP:
            event = replace(event, edition=event.lower)
        return Resolved(
            found, readings, title, event, level or (None if event.edition or found == "other" else hints.level)
        )

    def note(self, names: Iterable[str], resolved: Resolved) -> None:
        """Keep for `tell` what was not plain from the text."""
        for text, reading in zip(names, resolved.players, strict=False):
            if reading.is_loose:
                self._notes[f'Read "{text}" as {reading.player}.'] = None
        if resolved.edition and resolved.title and resolved.title.casefold() != resolved.edition.tournament.casefold():
            self._notes[f'Read "{resolved.title}" as {resolved.edition}.'] = None

    def warn(self, note: str) -> None:
        self._notes[note] = None

    def tell(self) -> None:
        notes, self._notes = list(self._notes), {}
        for note in notes[:_NOTES_SHOWN]:
            log.info("%s", note)
        if len(notes) > _NOTES_SHOWN:
            log.info("%d more names were read as others.", len(notes) - _NOTES_SHOWN)


def find_player(connection: DuckDBPyConnection, text: str, tour: str | None, season: int | None) -> Player:
    """Whom a fixture in that season would mean by `text`."""
    last_day = last_result_day(connection)
    resolver = Resolver(connection)
    resolved = resolver.read(
        [text.strip()], min(date(season, 12, 1), last_day) if season else last_day, tour and tour.lower()
    )
    [reading] = resolved.players
    if reading.player:
        resolver.note([text], resolved)
        resolver.tell()
        return reading.player
    if reading.is_in_doubt:
        raise CourtcastError(f"{reading.fault}.")
    hint = f" Did you mean {' or '.join(map(str, reading.options))}?" if reading.options else ""
    raise CourtcastError(f'Nobody is called "{text}"{f" on the {tour} tour" if tour else ""}.{hint}')
