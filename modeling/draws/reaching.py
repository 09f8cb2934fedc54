"""Each player's chance of reaching each round.

`beats[i, j]` is the chance that place i beats place j, and only i < j is read. The results have a row for each
place and a column for each round after the first, then one for the title.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri

from courtcast.modeling.draws.bracket import meeting_rounds, round_count

# A probit's units for each unit of log-odds.
_PROBIT_PER_LOGIT = np.sqrt(np.pi / 8)
_SIMULATIONS_AT_ONCE = 50


def exact_chances(beats: NDArray) -> NDArray:
    """For matches that are independent, given who plays them.

    >>> exact_chances(np.array([[0.5, 0.75], [0.25, 0.5]])).tolist()
    [[0.75], [0.25]]
    """
    return _advance(len(beats), 1, lambda upper, lower: beats[upper, lower][None])


def simulated_chances(beats: NDArray, skill_sd: NDArray, simulations: int, seed: int) -> NDArray:
    """For ratings that are each off by a normal error, in log-odds, which lasts the whole event.

    Each simulation draws the errors and then solves the bracket exactly, so no long shot gets a chance of zero.
    `beats` already allows for the errors. Widening each lead by their spread undoes that, so that over the
    simulations any one match still has the chance in `beats`: the mean of Phi(m + e) is Phi(m / sqrt(1 + var e)).
    """
    spread = skill_sd * _PROBIT_PER_LOGIT
    leads = ndtri(beats) * np.sqrt(1 + np.add.outer(spread**2, spread**2))
    # A Latin hypercube: every player gets the same evenly spread errors, in an order of their own.
    quantiles = ndtri((np.arange(simulations) + 0.5) / simulations)
    errors = np.random.default_rng(seed).permuted(np.outer(quantiles / quantiles.std(), spread), axis=0)

    def total(batch: NDArray) -> NDArray:
        return _advance(
            len(beats), len(batch), lambda upper, lower: ndtr(leads[upper, lower] + batch[:, upper] - batch[:, lower])
        )

    batches = np.array_split(errors, -(-simulations // _SIMULATIONS_AT_ONCE))
    return np.asarray(np.sum([total(batch) for batch in batches], axis=0) / simulations)


def open_pairs(settled: NDArray) -> tuple[NDArray, NDArray]:
    """The places i < j that may yet play each other, given `settled_pairs`."""
    places = len(settled)
    can_reach = np.column_stack([np.ones(places), exact_chances(np.nan_to_num(settled, nan=0.5))]) > 0
    can_come = np.take_along_axis(can_reach, meeting_rounds(places), axis=1)
    first, second = np.nonzero(np.triu(np.isnan(settled) & can_come & can_come.T, 1))
    return first, second


def _advance(places: int, worlds: int, upper_wins: Callable[[NDArray, NDArray], NDArray]) -> NDArray:
    """The chances summed over worlds. `upper_wins` gives them by world, match, upper place and lower place."""
    alive = np.ones((worlds, places))
    totals = []
    for stage in range(round_count(places)):
        halves = np.arange(places).reshape(-1, 2, 2**stage)
        upper, lower = alive[:, halves[:, 0]], alive[:, halves[:, 1]]
        wins = upper_wins(halves[:, 0, :, None], halves[:, 1, None, :])
        through = upper * np.einsum("wmul,wml->wmu", wins, lower), lower * np.einsum("wmul,wmu->wml", 1 - wins, upper)
        alive = np.stack(through, axis=2).reshape(worlds, places)
        totals.append(alive.sum(axis=0))
    return np.column_stack(totals)
