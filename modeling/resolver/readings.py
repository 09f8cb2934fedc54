"""What a written name is taken to mean, and the words for each kind of refusal."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from courtcast.modeling.resolver.roster import Player

# The cost of a name that is nobody's. A known player's is lower, the likelier they are.
NOBODY = 14.0
_SUGGESTIONS = 4


@dataclass(frozen=True)
class Reading:
    """A known player, a newcomer (no `player`, no `fault`), or a fault. `is_loose` asks that the user be told."""

    name: str
    player: Player | None = None
    fault: str | None = None
    options: tuple[Player, ...] = ()
    is_declared_new: bool = False
    is_loose: bool = False
    is_in_doubt: bool = False
    is_nobody_s_name: bool = False
    cost: float = NOBODY

    @property
    def lookup(self) -> str:
        """The text that means this reading and no other."""
        return self.player.player_id if self.player else f"new: {self.name}"


def nobody_called(name: str) -> str:
    return f'nobody is called "{name}". For a debutant, write "new: {name}"'


def did_you_mean(text: str, players: Sequence[Player], cost: float = NOBODY) -> Reading:
    options = tuple(players[:_SUGGESTIONS])
    remembering = f"courtcast alias {shlex.quote(text)} {shlex.quote(options[0].player_id)}"
    fault = (
        f'nobody is called "{text}". Did you mean {" or ".join(map(str, options))}? '
        f'To remember it, run `{remembering}`. For a debutant, write "new: {text}"'
    )
    return Reading(text, fault=fault, options=options, cost=cost)


def in_doubt(text: str, players: Sequence[Player], cost: float = NOBODY) -> Reading:
    options = tuple(players[:_SUGGESTIONS])
    fault = f'"{text}" could be {" or ".join(map(str, options))}: give the full name or the id'
    return Reading(text, fault=fault, options=options, is_in_doubt=True, cost=cost)


def no_name(text: str, reason: str) -> Reading:
    return Reading(text, fault=f'"{text}" {reason}', is_nobody_s_name=True)
