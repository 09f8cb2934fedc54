"""The draw of a past event, from who played whom."""

from collections.abc import Iterable
from dataclasses import dataclass

from courtcast.modeling.draws.bracket import ROUNDS
from courtcast.modeling.errors import ModelingError

Section = list[str | None]


@dataclass(frozen=True)
class PlayedDraw:
    """`places` has None for a bye. `rounds_won` counts byes, and leaves out a final that has no result."""

    places: Section
    rounds_won: dict[str, int]


def rebuild_draw(results: Iterable[tuple[str, str, str]]) -> PlayedDraw:
    """From (round, winner, loser) rows. The order of the places is the same whoever won.

    Whoever first appears in the second round had a bye. A later round may lack one row, since only two players are
    then left over to have played it.
    """
    rows = list(results)
    names = ROUNDS[min(ROUNDS.index(name) for name, _, _ in rows) :]
    last_stage = {
        player: stage for stage, name in enumerate(names) for row in rows if row[0] == name for player in row[1:]
    }
    sections: dict[str, Section] = {}
    rounds_won: dict[str, int] = {}
    for stage, name in enumerate(names):
        matches = [(winner, loser) for round_name, winner, loser in rows if round_name == name]
        playing = [player for match in matches for player in match]
        if len(set(playing)) < len(playing):
            raise ModelingError(f"a player has two matches in {name}")
        for player in playing:
            if player not in rounds_won and stage <= 1:
                sections[player], rounds_won[player] = [player, None][: stage + 1], stage
            elif player not in sections:
                raise ModelingError(f"a player in {name} has no win in the round before")
        if idle := sorted(set(sections) - set(playing), key=last_stage.__getitem__, reverse=True):
            if len(idle) != 2 or (name != "F" and not last_stage[idle[0]] > stage > last_stage[idle[1]]):
                raise ModelingError(f"too many matches of {name} are missing")
            matches.append((idle[0], idle[1]))
        sections = {winner: _joined(sections[winner], sections[loser]) for winner, loser in matches}
        rounds_won |= dict.fromkeys([] if idle and name == "F" else sections, stage + 1)
    if len(sections) != 1:
        raise ModelingError("it has more than one final")
    return PlayedDraw(sections.popitem()[1], rounds_won)


def _joined(one: Section, other: Section) -> Section:
    upper, lower = sorted([one, other], key=lambda section: section[0] or "")
    return upper + lower
