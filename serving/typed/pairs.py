"""Matches that the warehouse knows of, which settle what a name or two could not alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from duckdb import DuckDBPyConnection

from courtcast.modeling.resolver.players import PlayerResolver
from courtcast.modeling.resolver.readings import Reading
from courtcast.modeling.resolver.roster import Player

_FIXTURES = """
    select
        match_date, tour, tournament, venue_key, level, surface, if(has_round, round, null), best_of,
        [player1_id, player2_id], [player1_name, player2_name], [player1_odds, player2_odds],
        coalesce(runs.started_at < starts_at, cast(runs.started_at as date) <= match_date)
    from store.fixtures inner join store.runs using (run_id)
    qualify row_number() over (partition by match_id order by player1_odds is null, run_id desc) = 1
"""
_MEETINGS = """
    select distinct if(list_contains($ones, player1_id), [player1_id, player2_id], [player2_id, player1_id])
    from core.matches
    where
        match_date between $day - 10 and $day + 10 and (
            (list_contains($ones, player1_id) and list_contains($others, player2_id))
            or (list_contains($ones, player2_id) and list_contains($others, player1_id))
        )
"""


@dataclass(frozen=True)
class Fixture:
    day: date
    tour: str
    tournament: str | None
    venue_key: str
    level: str
    surface: str
    round: str | None
    best_of: int
    player_ids: list[str]
    names: list[str]
    odds: list[float | None]
    is_priced_in_time: bool


@dataclass(frozen=True)
class Found:
    """`players` and `odds` are in the order of the names that were asked for."""

    fixture: Fixture
    players: list[Reading]
    odds: list[float | None]


class KnownPairs:
    def __init__(self, connection: DuckDBPyConnection, players: PlayerResolver) -> None:
        self._connection, self._players = connection, players
        self._fixtures: dict[date, list[Fixture]] = defaultdict(list)
        for row in connection.execute(_FIXTURES).fetchall():
            self._fixtures[row[0]].append(Fixture(*row))

    def fixture(self, names: Sequence[str], day: date, offsets: Sequence[int]) -> Found | None:
        """The one stored fixture with these names, or this name, on the first of the days that has any."""
        for offset in offsets:
            if found := list(self._fixtures_of(names, day + timedelta(offset))):
                return found[0] if len(found) == 1 else None
        return None

    def meeting(self, names: Sequence[str], day: date) -> list[Reading] | None:
        """The one pair with these names that has a result at about that day."""
        ones, others = ({player.player_id: player for player in self._sure(name)} for name in names)
        if not (ones and others):
            return None
        pairs = self._connection.execute(_MEETINGS, {"ones": list(ones), "others": list(others), "day": day}).fetchall()
        if len(pairs) != 1:
            return None
        [([one, other],)] = pairs
        return [Reading(player.name, player, is_loose=True) for player in (ones[one], others[other])]

    def _fixtures_of(self, names: Sequence[str], day: date) -> Iterator[Found]:
        for fixture in self._fixtures.get(day, ()):
            for sides in ((0, 1), (1, 0)):
                if all(self._means(name, fixture, side) for name, side in zip(names, sides, strict=False)):
                    yield Found(
                        fixture,
                        [self._reading(fixture, side) for side in sides],
                        [fixture.odds[side] for side in sides],
                    )

    def _means(self, text: str, fixture: Fixture, side: int) -> bool:
        if player := self._players.roster.with_id(fixture.player_ids[side]):
            return player in self._sure(text)
        return self._players.could_be(text, fixture.names[side])

    def _reading(self, fixture: Fixture, side: int) -> Reading:
        """A newcomer of the card may have a result by now."""
        name = fixture.names[side]
        namesakes = (
            one for one in self._sure(name) if one.tour == fixture.tour and abs(one.first_date - fixture.day).days < 30
        )
        player = self._players.roster.with_id(fixture.player_ids[side]) or next(namesakes, None)
        return Reading(player.name if player else name, player)

    def _sure(self, text: str) -> list[Player]:
        return [player for player, fitted in self._players.fits(text).items() if not fitted.is_guess]
