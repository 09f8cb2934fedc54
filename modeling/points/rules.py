"""The formats of a match, and a score within one. Every pair has player 1 first."""

from dataclasses import dataclass
from enum import StrEnum

Pair = tuple[int, int]


class FinalSet(StrEnum):
    TIEBREAK = "tiebreak"
    LONG_TIEBREAK = "tiebreak-10"
    ADVANTAGE = "advantage"
    MATCH_TIEBREAK = "match-tiebreak"


@dataclass(frozen=True)
class SetRules:
    """A tie-break to `tiebreak_points` is played at `tiebreak_at` games all, or never. It counts as one game."""

    tiebreak_at: int | None = 6
    tiebreak_points: int = 7

    def is_tiebreak(self, games: Pair) -> bool:
        return games[0] == games[1] == self.tiebreak_at

    def is_over(self, games: Pair) -> bool:
        return is_won(games, 6) or (self.tiebreak_at is not None and max(games) > self.tiebreak_at)


_FINAL_SETS = {
    FinalSet.TIEBREAK: SetRules(),
    FinalSet.LONG_TIEBREAK: SetRules(6, 10),
    FinalSet.ADVANTAGE: SetRules(None),
    FinalSet.MATCH_TIEBREAK: SetRules(0, 10),
}


@dataclass(frozen=True)
class Rules:
    best_of: int = 3
    final_set: FinalSet = FinalSet.TIEBREAK
    is_no_ad: bool = False

    def of_set(self, sets_played: int) -> SetRules:
        return _FINAL_SETS[self.final_set] if sets_played == self.best_of - 1 else SetRules()

    def is_over(self, sets: Pair) -> bool:
        return max(sets) > self.best_of // 2

    def is_game_over(self, points: Pair) -> bool:
        return max(points) >= 4 if self.is_no_ad else is_won(points, 4)


@dataclass(frozen=True)
class Score:
    """`points` counts 0, 1, 2, ... in the game or tie-break. `server` serves the next point: 0 is player 1."""

    finished_sets: tuple[Pair, ...] = ()
    games: Pair = (0, 0)
    points: Pair = (0, 0)
    server: int = 0
    # Then either player may serve first, which matters only to the number of games.
    is_before_toss: bool = False

    @property
    def sets(self) -> Pair:
        won = sum(first > second for first, second in self.finished_sets)
        return won, len(self.finished_sets) - won


BEFORE_TOSS = Score(is_before_toss=True)


def is_won(score: Pair, target: int) -> bool:
    return max(score) >= target and abs(score[0] - score[1]) >= 2
