"""The point model's answers for one match, as tables."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Self

import numpy as np
from numpy.typing import NDArray

from courtcast.modeling.points.exact import Chance, Matchup
from courtcast.modeling.points.notation import read_score
from courtcast.modeling.points.rules import BEFORE_TOSS, Rules, Score
from courtcast.serving.tables import Table

# Longer matches than are listed have less than this chance in all.
_UNLISTED = 1e-9


def standing(score: str, server: int | None, rules: Rules) -> Score:
    """A typed score, and who serves next as 1 or 2. With neither, the toss is still to come."""
    return read_score(score, rules, (server or 1) - 1) if score or server else BEFORE_TOSS


@dataclass(frozen=True)
class LiveMatch:
    """Player 1's point chances on each kind of day, and how likely each kind is, given the score."""

    serve: NDArray
    receive: NDArray
    weights: NDArray
    rules: Rules
    score: Score

    @classmethod
    def of_chances(cls, serve: float, receive: float, rules: Rules, score: Score) -> Self:
        return cls(np.array([serve]), np.array([receive]), np.ones(1), rules, score)

    def table(self, view: str) -> Table:
        matchup = Matchup(self.serve, self.receive, self.rules)
        views = {"chances": self._chances, "sets": self._sets, "games": self._games, "handicap": self._handicap}
        return views[view](matchup)

    def _chances(self, matchup: Matchup) -> Table:
        answers = {
            "serve": self.serve,
            "return": self.receive,
            "game": matchup.game(self.score),
            "tiebreak": matchup.tiebreak(self.score),
            "set": matchup.set(self.score),
            "match": matchup.match(self.score),
            "expected_games": matchup.expected_games(self.score),
        }
        return Table(list(answers), [[self._mean(answer) for answer in answers.values()]])

    def _sets(self, matchup: Matchup) -> Table:
        scores = sorted(matchup.set_scores(self.score).items(), key=lambda item: item[0][1] - item[0][0])
        return Table(("sets1", "sets2", "probability"), [(*sets, self._mean(chance)) for sets, chance in scores])

    def _games(self, matchup: Matchup) -> Table:
        rows = self._with_tails(matchup.total_games(self.score))
        return Table(("games", "probability", "p_more"), [row for row in rows if row[1] + row[2] >= _UNLISTED])

    def _handicap(self, matchup: Matchup) -> Table:
        return Table(("margin", "probability", "p_more"), self._with_tails(matchup.game_margins(self.score)))

    def _with_tails(self, distribution: dict[int, Chance]) -> list[tuple[int, float, float]]:
        chances = [self._mean(chance) for chance in distribution.values()]
        tails = list(accumulate(chances[:0:-1], initial=0.0))[::-1]
        return list(zip(distribution, chances, tails, strict=True))

    def _mean(self, answer: Chance) -> float:
        return float(np.sum(answer * self.weights))
