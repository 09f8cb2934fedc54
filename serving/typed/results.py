"""What each typed result means: its players, its event, and all that its fixture knew."""

import logging
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.modeling.resolver.event_titles import title_of
from courtcast.modeling.resolver.events import Edition
from courtcast.modeling.resolver.names import Name
from courtcast.modeling.resolver.readings import Reading
from courtcast.serving.resolving import Resolved, Resolver
from courtcast.serving.typed.pairs import Found, KnownPairs
from courtcast.warehouse.database import append, scalar
from courtcast.warehouse.typed_rows import UNREAD

log = logging.getLogger("courtcast")

_HELD_ROWS = """
    select
        cast(row_key as varchar), read_at, fault = ? as is_new, file_id, [cells.winner, cells.loser], written_date,
        written_tour, cells.tournament, written_level
    from staging.stg_plain_cells as cells inner join store.typed_rows using (row_key)
    where fault is not null
    qualify row_number() over (partition by row_key order by file_id, line) = 1
    order by file_id, line
"""
# The days from a result to its fixture, the likeliest first. Matches are put off more often than brought forward.
_NEAR, _WITHIN_A_WEEK = (0, -1, 1, -2, -3), (0, -1, 1, -2, 2, -3, -4, -5, -6, -7)
# Nobody makes the same slip on so many days.
_DAYS_OF_A_REAL_NAME = 3
_WELL_KNOWN_MATCHES = 100
_NEW_PLAYERS_LISTED = 30


@dataclass(frozen=True)
class TypedRow:
    row_key: str
    read_at: datetime
    is_new: bool
    file_id: int
    names: list[str]
    day: date
    tour: str | None
    title: str | None
    level: str | None


def read_results(connection: DuckDBPyConnection, resolver: Resolver) -> None:
    """Replace the held rows of `store.typed_rows` with their meanings, or with the reason to refuse them."""
    held = [TypedRow(*row) for row in connection.execute(_HELD_ROWS, [UNREAD]).fetchall()]
    by_file = defaultdict(list)
    for row in held:
        # The build has its own words for a row that lacks a name or a date.
        if row.day and all(row.names):
            by_file[row.file_id].append(row)
    reader = _Reader(connection, resolver)
    meanings = {row.row_key: meaning for rows in by_file.values() for row, meaning in reader.read_file(rows)}
    stored = [
        {"row_key": row.row_key, "read_at": row.read_at, "has_meaning": any(meaning.values()), **meaning}
        for row in held
        for meaning in [meanings.get(row.row_key, {})]
    ]
    connection.execute("delete from store.typed_rows where fault is not null")
    append(connection, "store.typed_rows", pd.DataFrame(stored))
    resolver.tell()
    if names := sorted(reader.new_players):
        more = f" and {len(names) - _NEW_PLAYERS_LISTED} more" if len(names) > _NEW_PLAYERS_LISTED else ""
        log.info("New players: %s%s.", ", ".join(names[:_NEW_PLAYERS_LISTED]), more)


class _Reader:
    def __init__(self, connection: DuckDBPyConnection, resolver: Resolver) -> None:
        self._connection, self._resolver = connection, resolver
        self._pairs = KnownPairs(connection, resolver.players)
        self.new_players: set[str] = set()

    def read_file(self, rows: list[TypedRow]) -> list[tuple[TypedRow, dict[str, Any]]]:
        self._resolver.players.prepare(name for row in rows for name in row.names)
        read = [self._read(row, row.tour) for row in rows]
        # A club may have a member or two with a professional's name.
        tourless = [_is_professional(*reading) for row, reading in zip(rows, read, strict=True) if not row.tour]
        is_club = 2 * sum(tourless) < len(tourless)
        tours = {resolved.tour for resolved, _ in read if resolved.tour}
        days = defaultdict(set)
        for row in rows:
            for name in row.names:
                days[name].add(row.day)
        meanings = []
        for row, (resolved, found) in zip(rows, read, strict=True):
            if not row.tour and is_club and not found:
                resolved, found = self._read(row, "other")
            elif not resolved.tour and len(tours) == 1:
                resolved, found = self._read(row, min(tours))
            if resolved.tour == "other":
                members = [
                    _as_member(*each, len(days[each[0]])) for each in zip(row.names, resolved.players, strict=True)
                ]
                resolved = replace(resolved, players=members)
            meanings.append((row, self._meaning(row, resolved, found)))
        return meanings

    def _read(self, row: TypedRow, tour: str | None) -> tuple[Resolved, Found | None]:
        if not tour and all(self._is_member(name) for name in row.names):
            tour = "other"
        found = self._pairs.fixture(row.names, row.day, _WITHIN_A_WEEK if row.title else _NEAR)
        if found and tour in (None, found.fixture.tour):
            fixture = found.fixture
            resolved = self._resolver.read(
                [], row.day, fixture.tour, row.title or fixture.tournament, row.level or fixture.level
            )
            is_elsewhere = row.title and resolved.edition and fixture.venue_key not in ("", resolved.edition.venue_key)
            if not is_elsewhere and (resolved.edition or (fixture.day - row.day).days in _NEAR):
                return replace(resolved, players=found.players), found
        resolved = self._resolver.read(row.names, row.day, tour, row.title, row.level)
        resolved = replace(
            resolved, players=list(map(self._resolver.players.unless_a_slip, row.names, resolved.players))
        )
        if any(reading.is_in_doubt for reading in resolved.players) and (
            met := self._pairs.meeting(row.names, row.day)
        ):
            ids = [reading.player.player_id for reading in met if reading.player]
            resolved = replace(self._resolver.read(ids, row.day, tour, row.title, row.level), players=met)
        return resolved, None

    def _is_member(self, name: str) -> bool:
        return any(player.tour == "other" and fit.is_exact for player, fit in self._resolver.players.fits(name).items())

    def _meaning(self, row: TypedRow, resolved: Resolved, found: Found | None) -> dict[str, Any]:
        if any(reading.is_nobody_s_name for reading in resolved.players):
            return {}
        is_club = resolved.tour in ("other", None)
        faults = [*(reading.fault for reading in resolved.players), None if is_club else resolved.event_doubt]
        if fault := next(filter(None, faults), None):
            return {"fault": fault}
        self._resolver.note(row.names, replace(resolved, title=None) if is_club else resolved)
        meaning: dict[str, Any] = {"tour": resolved.tour, "level": resolved.level}
        for side, reading in zip(("winner", "loser"), resolved.players, strict=True):
            meaning |= {side: reading.name, f"{side}_id": reading.player and reading.player.player_id}
            if not reading.player:
                self.new_players.add(reading.name)
        if resolved.edition and not is_club:
            meaning |= self._of_edition(resolved.edition, row.day) | {"tournament": resolved.tournament}
        elif row.is_new and resolved.unknown_event and not is_club:
            self._resolver.warn(f"T{resolved.unknown_event[1:]}, so it starts a new event.")
        return meaning | (_of_fixture(found, row, meaning) if found else {})

    def _of_edition(self, edition: Edition, day: date) -> dict[str, Any]:
        query = "select count(*) = 0 from core.matches where event_id = ? and round = 'F' and match_date >= ?"
        is_under_way = edition.days_off(day) == 0 and scalar(
            self._connection, query, [edition.event_id, edition.start_date]
        )
        return {
            "venue": edition.venue_key,
            "edition_id": edition.event_id if is_under_way else None,
            "level": "500" if edition.series == 500 else edition.level,
            "is_indoor": edition.is_indoor,
            "surface": None if edition.surface == "unknown" else edition.surface,
        }


def _of_fixture(found: Found, row: TypedRow, so_far: dict[str, Any]) -> dict[str, Any]:
    fixture = found.fixture
    known = {
        "tournament": so_far.get("tournament") or row.title or fixture.tournament,
        "level": so_far["level"] if (so_far["level"], fixture.level) == ("500", "tour") else fixture.level,
        "surface": None if fixture.surface == "unknown" else fixture.surface,
        "round": fixture.round,
        "best_of": str(fixture.best_of),
    }
    if fixture.is_priced_in_time and all(found.odds):
        known |= {f"{side}_odds": f"{odds:.5f}" for side, odds in zip(("winner", "loser"), found.odds, strict=True)}
    return {name: value for name, value in known.items() if value}


def _is_professional(resolved: Resolved, found: Found | None) -> bool:
    if resolved.tour in ("other", None):
        return False
    known = [reading.player for reading in resolved.players if reading.player]
    near = sum(bool(reading.player or reading.options) for reading in resolved.players)
    is_vouched_for = resolved.edition or any(player.match_count >= _WELL_KNOWN_MATCHES for player in known)
    is_said = resolved.title and title_of(resolved.title).text.startswith(("atp ", "wta ", "itf "))
    return bool(found or is_said or (known and near == 2) or (is_vouched_for and near))


def _as_member(text: str, reading: Reading, day_count: int) -> Reading:
    """A club gains members all the time, some with one name only, and some with names like their relatives'."""
    is_full_name = len(Name.of(text).whole_words) > 1
    is_real = (
        day_count >= _DAYS_OF_A_REAL_NAME
        and not reading.is_in_doubt
        and (reading.fault or (reading.is_loose and is_full_name))
    )
    is_stranger = reading.fault and not reading.options
    return Reading(text) if (is_real or is_stranger) and not reading.is_nobody_s_name else reading
