"""The shape of a knockout draw. Places and rounds count from 0, and places 0 and 1 meet first."""

import numpy as np
from numpy.typing import NDArray

ROUNDS = ("R256", "R128", "R64", "R32", "R16", "QF", "SF", "F")
TITLE = "title"
MOST_PLACES = 2 ** len(ROUNDS)


def round_count(places: int) -> int:
    return places.bit_length() - 1


def round_names(places: int) -> tuple[str, ...]:
    return ROUNDS[-round_count(places) :]


def meeting_rounds(places: int) -> NDArray:
    """The one round in which each two places can meet; -1 for a place and itself.

    >>> meeting_rounds(4)[0].tolist()
    [-1, 0, 1, 1]
    """
    return np.asarray(np.frexp(np.bitwise_xor.outer(np.arange(places), np.arange(places)))[1] - 1)


def settled_pairs(rounds_won: NDArray) -> NDArray:
    """1 where the row's player is through the round in which the two would meet, 0 for the reverse, else NaN."""
    is_through = rounds_won[:, None] > meeting_rounds(len(rounds_won))
    return np.select([is_through, is_through.T], [1.0, 0.0], np.nan)


def first_clash(rounds_won: NDArray) -> tuple[int, int, int] | None:
    """Two places that both claim to have won the same match, and its round."""
    rounds = meeting_rounds(len(rounds_won))
    clashes = np.argwhere(np.triu(np.minimum.outer(rounds_won, rounds_won) > rounds, 1))
    return min(
        ((int(one), int(other), int(rounds[one, other])) for one, other in clashes),
        key=lambda clash: clash[2],
        default=None,
    )
