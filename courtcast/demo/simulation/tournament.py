"""Plays one event from qualifying to the final."""

from dataclasses import dataclass

import numpy as np

from courtcast.demo.simulation.entries import Entries, make_draw
from courtcast.demo.simulation.point_by_point import play_matches
from courtcast.demo.simulation.rankings import Rankings, points_for
from courtcast.demo.simulation.schedule import Event
from courtcast.demo.simulation.skills import Skills

ENTRY_CODES = ("", "WC", "Q")

# Days after the Monday on which a round starts, by the number of players left in it.
_WEEK_DAYS = {32: 0, 16: 2, 8: 4, 4: 5, 2: 6}
_FORTNIGHT_DAYS = {128: 0, 64: 2, 32: 4, 16: 6, 8: 8, 4: 11, 2: 13}
_ROUND_NAMES = {8: "QF", 4: "SF", 2: "F"}
_GROUP_PAIRINGS = ([[0, 3], [1, 2]], [[0, 2], [1, 3]], [[0, 1], [2, 3]])


@dataclass(frozen=True)
class PlayedRound:
    """One round's matches. Arrays with a second axis of two have the winner first."""

    event: Event
    monday: int
    name: str
    days: np.ndarray
    statuses: np.ndarray
    serve_chances: np.ndarray
    players: np.ndarray
    entry_codes: np.ndarray
    ranks: np.ndarray
    points: np.ndarray
    scorecards: np.ndarray


@dataclass
class Tournament:
    event: Event
    monday: int
    is_home: np.ndarray
    skills: Skills
    rankings: Rankings
    rng: np.random.Generator

    def __post_init__(self) -> None:
        self._rounds: list[PlayedRound] = []
        self._entry_codes = np.zeros(len(self.is_home), np.int8)

    def play(self, entries: Entries) -> list[PlayedRound]:
        """Play every round and award the ranking points."""
        if self.event.level == "finals":
            self._knockout(self._groups(entries.direct))
        else:
            qualifiers = self._qualifying(entries.qualifying)
            self._entry_codes[entries.wild_cards] = ENTRY_CODES.index("WC")
            self._entry_codes[qualifiers] = ENTRY_CODES.index("Q")
            field = np.concatenate([entries.direct, entries.wild_cards, qualifiers])
            self._knockout(make_draw(field, self.rng))
        return self._rounds

    def _qualifying(self, players: np.ndarray) -> np.ndarray:
        if len(players) == 0:
            return players
        players = make_draw(players, self.rng)
        for name, day, points in (("Q1", -2, 1), ("Q2", -1, 4)):
            players, losers = self._round(name, players.reshape(-1, 2), day)
            self.rankings.award(losers, points)
        return players

    def _groups(self, players: np.ndarray) -> np.ndarray:
        """Two round-robin groups; returns the semi-final draw. Ties go to the better ranked."""
        groups = players[[[0, 3, 4, 7], [1, 2, 5, 6]]]
        wins = np.zeros(len(self.is_home), np.int64)
        for day, pairings in enumerate(_GROUP_PAIRINGS):
            winners, _ = self._round("RR", groups[:, pairings].reshape(-1, 2), day)
            wins[winners] += 1
            self.rankings.award(winners, points_for("finals", 4))
        first, second = (group[np.argsort(-wins[group], kind="stable")] for group in groups)
        return np.array([first[0], second[1], second[0], first[1]])

    def _knockout(self, players: np.ndarray) -> None:
        timetable = _FORTNIGHT_DAYS if self.event.level == "slam" else _WEEK_DAYS
        while (left := len(players)) > 1:
            day = 0 if left == self.event.draw_size else timetable[left]
            name = _ROUND_NAMES.get(left, f"R{left}")
            players, losers = self._round(name, players.reshape(-1, 2), day, day_count=2 if left > 8 else 1)
            self.rankings.award(losers, points_for(self.event.level, left.bit_length() - 1))
        self.rankings.award(players, points_for(self.event.level, 0))

    def _round(self, name: str, pairs: np.ndarray, day: int, day_count: int = 1) -> tuple[np.ndarray, np.ndarray]:
        serve = self.skills.serve_chances(pairs, self.event.surface, self.is_home[pairs])
        sides, statuses, scorecards = play_matches(np.ascontiguousarray(serve), self.event.best_of, self.rng)
        rows = np.arange(len(pairs))
        winner_first = (rows[:, None], sides[:, None] ^ np.arange(2))
        players = pairs[winner_first]
        self._rounds.append(
            PlayedRound(
                event=self.event,
                monday=self.monday,
                name=name,
                days=self.monday + day + rows * day_count // len(pairs),
                statuses=statuses,
                serve_chances=serve[winner_first],
                players=players,
                entry_codes=self._entry_codes[players],
                ranks=self.rankings.rank[players],
                points=self.rankings.points[players],
                scorecards=scorecards[winner_first],
            )
        )
        return players[:, 0], players[:, 1]
