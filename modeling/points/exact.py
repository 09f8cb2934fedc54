"""Exact chances when points are independent, by recursion over scores. Any chance may be an array.

Who serves first changes how long a set lasts but not who wins it, so the winners of sets are independent.
"""

from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from courtcast.modeling.points.rules import BEFORE_TOSS, Pair, Rules, Score, SetRules, is_won

# A number, or an array with one for each matchup.
Chance = Any
Key = TypeVar("Key", bound=Hashable)

# Nearer to certainty, the chance of a break is lost to rounding.
LOWEST_CHANCE, HIGHEST_CHANCE = 0.01, 0.99
# An advantage set is followed for this many more games each, or until this little chance is left.
LONGEST_RUN, NEGLIGIBLE = 500, 1e-12
# Arrays of this length stay in the processor's cache.
_BATCH = 8192


def match_probability(serve: ArrayLike, receive: ArrayLike, rules: Rules, score: Score = BEFORE_TOSS) -> NDArray:
    """Player 1's chance of the match, for any number of matchups.

    >>> match_probability([0.65, 0.55], [0.40, 0.48], Rules()).round(4).tolist()
    [0.7365, 0.656]
    """
    serves, receives = np.broadcast_arrays(np.asarray(serve, float), np.asarray(receive, float))
    flat_serves, flat_receives, chances = serves.ravel(), receives.ravel(), np.empty(serves.size)
    for start in range(0, serves.size, _BATCH):
        batch = slice(start, start + _BATCH)
        chances[batch] = Matchup(flat_serves[batch], flat_receives[batch], rules).match(score)
    return chances.reshape(serves.shape)


class Matchup:
    """Player 1 wins a point with the chance `serve` when serving, and `receive` when not. All answers are theirs."""

    def __init__(self, serve: Chance, receive: Chance, rules: Rules) -> None:
        self.rules = rules
        self._point = (serve, receive)
        self._game = cache(self._work_out_game)
        self._tiebreak = cache(self._work_out_tiebreak)
        self._set_endings = cache(self._work_out_set_endings)

    def game(self, score: Score = BEFORE_TOSS) -> Chance:
        """The game being played, which may be a tie-break."""
        if self._set_rules(score).is_tiebreak(score.games):
            return self.tiebreak(score)
        return self._game(score.server, score.points)

    def tiebreak(self, score: Score = BEFORE_TOSS) -> Chance:
        """The tie-break being played, or else one from its start."""
        rules = self._set_rules(score)
        if rules.is_tiebreak(score.games):
            return self._tiebreak(rules.tiebreak_points, self._opener(score), score.points)
        return self._tiebreak(rules.tiebreak_points, 0, (0, 0))

    def set(self, score: Score = BEFORE_TOSS) -> Chance:
        """The set being played."""
        return _won(self._set_endings(self._set_rules(score), score.games, score.points, self._opener(score), 0))

    def match(self, score: Score = BEFORE_TOSS) -> Chance:
        return _won(self.set_scores(score))

    def set_scores(self, score: Score = BEFORE_TOSS) -> dict[Pair, Chance]:
        """The chance of each final score in sets."""

        @cache
        def new_set(rules: SetRules) -> Chance:
            return _won(self._set_endings(rules, (0, 0), (0, 0), 0, 0))

        def chance(sets: Pair) -> Chance:
            return self.set(score) if sets == score.sets else new_set(self.rules.of_set(sum(sets)))

        return _walk(score.sets, chance, self.rules.is_over)

    def total_games(self, score: Score = BEFORE_TOSS) -> dict[int, Chance]:
        """The chance of each number of games in the whole match."""
        return self._play_out(score, lambda games: games[0] + games[1])[0]

    def game_margins(self, score: Score = BEFORE_TOSS) -> dict[int, Chance]:
        """The chance of each lead in games at the end, on which a handicap is settled."""
        return self._play_out(score, lambda games: games[0] - games[1])[0]

    def expected_games(self, score: Score = BEFORE_TOSS) -> Chance:
        return self._play_out(score, lambda games: 0)[1]

    def likelihood(self, score: Score) -> Chance:
        """The chance that the games went as they have, given who must have served first."""
        sets = (*score.finished_sets, score.games)
        server, chance = (self._opener(score) + sum(map(sum, sets))) % 2, 1.0
        for number, games in enumerate(sets):
            chance = chance * self._reach(self.rules.of_set(number), games, server)
            server = (server + sum(games)) % 2
        return chance

    def _set_rules(self, score: Score) -> SetRules:
        return self.rules.of_set(len(score.finished_sets))

    def _opener(self, score: Score) -> int:
        """Who served the first point of the game being played."""
        is_tiebreak = self._set_rules(score).is_tiebreak(score.games)
        return _tiebreak_server(score.server, score.points) if is_tiebreak else score.server

    def _work_out_game(self, server: int, points: Pair) -> Chance:
        if self.rules.is_no_ad:
            return _won(_walk(points, lambda _: self._point[server], self.rules.is_game_over))
        return _race(points, 4, lambda _: self._point[server])

    def _work_out_tiebreak(self, target: int, opener: int, points: Pair) -> Chance:
        return _race(points, target, lambda reached: self._point[_tiebreak_server(opener, reached)])

    def _game_at(self, rules: SetRules, games: Pair, server: int, points: Pair = (0, 0)) -> Chance:
        if rules.is_tiebreak(games):
            return self._tiebreak(rules.tiebreak_points, server, points)
        return self._game(server, points)

    def _reach(self, rules: SetRules, goal: Pair, first_server: int) -> Chance:
        return _walk(
            (0, 0),
            lambda games: self._game_at(rules, games, (first_server + sum(games)) % 2),
            lambda games: games == goal or games[0] > goal[0] or games[1] > goal[1] or rules.is_over(games),
        )[goal]

    def _work_out_set_endings(
        self, rules: SetRules, start: Pair, points: Pair, opener: int, run: int
    ) -> dict[Pair, Chance]:
        """The chance of each final score in games. An advantage set longer than `run` has only its winner right."""

        def chance(games: Pair) -> Chance:
            server = (opener + sum(games) - sum(start)) % 2
            return self._game_at(rules, games, server, points if games == start else (0, 0))

        def is_open_ended(games: Pair) -> bool:
            return rules.tiebreak_at is None and games != start and games[0] == games[1] >= 5

        endings = _walk(start, chance, lambda games: rules.is_over(games) or is_open_ended(games))
        for level in [games for games in endings if is_open_ended(games)]:
            both, neither = _both_and_neither(self._game(0, (0, 0)), self._game(1, (0, 0)))
            left = endings.pop(level)
            for each in range(level[0], level[0] + run + 1):
                is_last = each == level[0] + run or np.max(left) < NEGLIGIBLE
                share = left / (both + neither) if is_last else left
                endings[each + 2, each], endings[each, each + 2] = share * both, share * neither
                if is_last:
                    break
                left = left * (1 - both - neither)
        return endings

    def _play_out(self, score: Score, tally: Callable[[Pair], int]) -> tuple[dict[int, Chance], Chance]:
        """The distribution of `tally` summed over the match's sets, and the expected number of games."""

        @cache
        def outcomes(rules: SetRules, start: Pair, points: Pair, opener: int) -> tuple[dict, Chance]:
            endings = self._set_endings(rules, start, points, opener, LONGEST_RUN)
            grouped: dict[tuple[bool, int, int], Chance] = {}
            for games, chance in endings.items():
                _add(grouped, (games[0] > games[1], (opener + sum(games) - sum(start)) % 2, tally(games)), chance)
            return grouped, sum(sum(games) * chance for games, chance in endings.items())

        final: dict[int, Chance] = {}
        expected = sum(map(sum, score.finished_sets))
        openers = (0, 1) if score.is_before_toss else (self._opener(score),)
        so_far = sum(map(tally, score.finished_sets))
        states = {(score.sets, opener, so_far): 1 / len(openers) for opener in openers}
        start, points = score.games, score.points
        while states:
            following: dict[tuple[Pair, int, int], Chance] = {}
            for (sets, opener, count), reach in states.items():
                grouped, length = outcomes(self.rules.of_set(sum(sets)), start, points, opener)
                expected = expected + reach * length
                for (has_won, server, more), chance in grouped.items():
                    after = (sets[0] + has_won, sets[1] + (not has_won))
                    if self.rules.is_over(after):
                        _add(final, count + more, reach * chance)
                    else:
                        _add(following, (after, server, count + more), reach * chance)
            states, start, points = following, (0, 0), (0, 0)
        return dict(sorted(final.items())), expected


def _walk(start: Pair, chance: Callable[[Pair], Chance], stops: Callable[[Pair], bool]) -> dict[Pair, Chance]:
    """The chance of stopping at each score, when player 1 wins the next unit with `chance(score)`."""
    ends, scores = {}, {start: 1.0}
    while scores:
        following: dict[Pair, Chance] = {}
        for score, reach in scores.items():
            if stops(score):
                ends[score] = reach
                continue
            won = reach * chance(score)
            _add(following, (score[0] + 1, score[1]), won)
            _add(following, (score[0], score[1] + 1), reach - won)
        scores = following
    return ends


def _race(start: Pair, target: int, chance: Callable[[Pair], Chance]) -> Chance:
    """To `target` points, and two clear. From deuce, pairs of points repeat until someone takes both."""
    ends = _walk(start, chance, lambda points: is_won(points, target) or points[0] == points[1] >= target - 1)
    total = _won(ends)
    for (first, second), reach in ends.items():
        if first == second:
            both, neither = _both_and_neither(chance((first, second)), chance((first + 1, second)))
            total = total + reach * both / (both + neither)
    return total


def _tiebreak_server(opener: int, points: Pair) -> int:
    """It is its own inverse: given the server, it returns the opener."""
    return (opener + (sum(points) + 1) // 2) % 2


def _both_and_neither(first: Chance, second: Chance) -> tuple[Chance, Chance]:
    return first * second, (1 - first) * (1 - second)


def _won(ends: dict[Pair, Chance]) -> Chance:
    return sum(reach for (first, second), reach in ends.items() if first > second)


def _add(chances: dict[Key, Chance], key: Key, chance: Chance) -> None:
    chances[key] = chances[key] + chance if key in chances else chance
