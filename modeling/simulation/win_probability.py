"""The exact chance of winning a match under the rules that `point_by_point` plays by.

Points are independent, and every set ends in a tie-break to seven. Under those rules the chance of
winning a set does not depend on who serves first, so the sets are independent too.
"""

import numpy as np
from numba import njit


@njit(cache=True)
def hold_probability(serve: float) -> float:
    """The chance of holding serve: to love, 15 or 30, or from deuce."""
    lose = 1.0 - serve
    from_deuce = serve**2 / (serve**2 + lose**2)
    return serve**4 * (1 + 4 * lose + 10 * lose**2) + 20 * serve**3 * lose**3 * from_deuce


@njit(cache=True)
def _race(first: float, second: float, target: int, shift: int, turn: int) -> tuple[float, float]:
    """The chances of reaching `target` two clear, and of standing level one short of it.

    A unit (a point or a game) is won with chance `first` or `second`. The two alternate every `turn`
    units, and the first turn is `shift` units short.
    """
    reach = np.zeros((target + 1, target + 1))
    reach[0, 0] = 1.0
    for won in range(target):
        for lost in range(target):
            chance = first if (won + lost + shift) // turn % 2 == 0 else second
            reach[won + 1, lost] += reach[won, lost] * chance
            reach[won, lost + 1] += reach[won, lost] * (1.0 - chance)
    clear = 0.0
    for lost in range(target - 1):
        clear += reach[target, lost]
    return clear, reach[target - 1, target - 1]


@njit(cache=True)
def match_probability(serve_a: float, serve_b: float, best_of: int) -> float:
    """The chance that A beats B, given each one's chance of winning a point on their own serve."""
    clear, level = _race(serve_a, 1.0 - serve_b, 7, 1, 2)
    both, neither = serve_a * (1.0 - serve_b), (1.0 - serve_a) * serve_b
    tiebreak = clear + level * both / (both + neither)

    holds, breaks = hold_probability(serve_a), 1.0 - hold_probability(serve_b)
    clear, level = _race(holds, breaks, 6, 0, 1)
    split = holds * (1.0 - breaks) + (1.0 - holds) * breaks
    win_set = clear + level * (holds * breaks + split * tiebreak)

    lose_set = 1.0 - win_set
    if best_of == 3:
        return win_set**2 * (1 + 2 * lose_set)
    return win_set**3 * (1 + 3 * lose_set + 6 * lose_set**2)
