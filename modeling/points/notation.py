"""Reading a live score as people write it: `6-4 3-2 30-15`, `6-4, 6-6 (3-2)`, `40-AD`. Player 1 comes first."""

import re
from dataclasses import dataclass, replace

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.points.rules import Pair, Rules, Score, SetRules, is_won

_SPELLINGS = {
    r"\s*[-:/\u2010-\u2015\u2212]\s*": "-",
    r"\blove\b": "0",
    r"\bdeuce\b": "40-40",
    r"(\d+)[ -]all\b": r"\1-\1",
    r"\b(advantage|adv|av|a)\b": "ad",
    r"\b00\b": "0",
    # The loser's points in a finished tie-break.
    r"\b(7-6|6-7) ?\(\d{1,2}\)": r"\1 ",
}
_PART = re.compile(r"[\s,;]*(?:([(\[])\s*)?(\d{1,3}|ad)-(\d{1,3}|ad)(?!\w)(?(1)\s*[)\]])[\s,;]*")
_CALLS = {"0": 0, "15": 1, "30": 2, "40": 3}
_ADVANTAGES = {("ad", "40"): (4, 3), ("40", "ad"): (3, 4)}


@dataclass(frozen=True)
class _Part:
    sides: tuple[str, str]
    is_bracketed: bool

    def __str__(self) -> str:
        return "-".join(self.sides).upper()

    def counts(self) -> Pair:
        if "ad" in self.sides:
            raise ModelingError(f"{self} can only come last, and not in a tie-break")
        return int(self.sides[0]), int(self.sides[1])

    def calls(self) -> Pair | None:
        if set(self.sides) <= _CALLS.keys():
            return _CALLS[self.sides[0]], _CALLS[self.sides[1]]
        return _ADVANTAGES.get(self.sides)


def read_score(text: str, rules: Rules, server: int = 0) -> Score:
    """The finished sets, then the games of this set, then the points of this game. Any may be left out."""
    try:
        return _read(_parts(text, server), rules, Score(server=server))
    except ModelingError as error:
        raise ModelingError(f"The score {text[:60]!r} cannot be used: {error}.") from None


def _parts(text: str, server: int) -> list[_Part]:
    text = " ".join(text.lower().split())
    for spelling, plain in _SPELLINGS.items():
        text = re.sub(spelling, plain, text)
    for call, leader in (("in", server), ("out", 1 - server)):
        text = re.sub(rf"\bad[ -]{call}\b", ("ad-40", "40-ad")[leader], text)
    parts = []
    while text:
        if not (found := _PART.match(text)):
            raise ModelingError('write sets, games and points in that order, as in "6-4 3-2 30-15"')
        parts.append(_Part((found[2], found[3]), bool(found[1])))
        text = text[found.end() :]
    return parts


def _read(parts: list[_Part], rules: Rules, score: Score) -> Score:
    if rules.is_over(score.sets):
        raise ModelingError(f"a best-of-{rules.best_of} match is over after {len(score.finished_sets)} of those sets")
    if not parts:
        return score
    part, rest = parts[0], parts[1:]
    set_rules = rules.of_set(len(score.finished_sets))
    if set_rules.is_tiebreak((0, 0)):
        return _with_points(rest if rest and part.sides == ("0", "0") else parts, rules, score)
    if not rest and part.calls() not in (None, (0, 0)):
        if "ad" not in part.sides and _is_possible(part.counts(), set_rules):
            raise ModelingError(f'{part} could be games or points. Write "{part} 0-0" or "0-0 {part}"')
        return _with_points(parts, rules, score)
    games = part.counts()
    if part.is_bracketed and games != (0, 0):
        raise ModelingError(f"({part}) is not the score of a tie-break that can stand there")
    if not _is_possible(games, set_rules):
        hint = " without --final-set advantage" if _is_possible(games, SetRules(None)) else ""
        raise ModelingError(f"no set stands at {part}{hint}")
    if not set_rules.is_over(games):
        return _with_points(rest, rules, replace(score, games=games))
    if rest and rest[0].is_bracketed and sorted(games) == [6, 7] and _is_tiebreak_of(rest[0], games):
        rest = rest[1:]
    return _read(rest, rules, replace(score, finished_sets=(*score.finished_sets, games)))


def _with_points(parts: list[_Part], rules: Rules, score: Score) -> Score:
    if not parts:
        return score
    if len(parts) > 1:
        raise ModelingError("only the points of one game can follow an unfinished set")
    set_rules, part = rules.of_set(len(score.finished_sets)), parts[0]
    if set_rules.is_tiebreak(score.games):
        if is_won(part.counts(), set_rules.tiebreak_points):
            raise ModelingError(f"a tie-break to {set_rules.tiebreak_points} is over by {part}")
        return replace(score, points=part.counts())
    if (points := part.calls()) is None:
        games = "-".join(map(str, score.games))
        raise ModelingError(f"the set is unfinished at {games}, and {part} is not the score of a game, such as 30-15")
    if rules.is_game_over(points):
        raise ModelingError("no-ad scoring has no advantage")
    return replace(score, points=points)


def _is_possible(games: Pair, rules: SetRules) -> bool:
    high, low = max(games), min(games)
    if high <= 6:
        return True
    return high - low <= 2 and (rules.tiebreak_at is None or (high == 7 and low < 7))


def _is_tiebreak_of(part: _Part, games: Pair) -> bool:
    if "ad" in part.sides:
        return False
    won, lost = part.counts() if games[0] > games[1] else part.counts()[::-1]
    return won == max(7, lost + 2)
