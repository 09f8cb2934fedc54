"""The point model with form on the day.

With fixed chances, matches come out closer and longer than they are. So player 1's *lead* (their share of serve
points less the opponent's) is drawn afresh for each match. The *level* is the mean of the two shares.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtri

from courtcast.modeling.points.exact import HIGHEST_CHANCE, LOWEST_CHANCE, match_probability
from courtcast.modeling.points.rules import Rules

# The standard deviation of the lead on the day, as `benchmarks/points.py` fits it to the mean length of matches.
MENS_FORM_SD, BEST_OF_FIVE_FORM_SD, WOMENS_FORM_SD = 0.0814, 0.0742, 0.0913

# Nine kinds of day stand for the normal distribution, by Gauss-Hermite quadrature.
_SHOCKS, _WEIGHTS = hermegauss(9)
DAY_WEIGHTS = _WEIGHTS / _WEIGHTS.sum()
# About the lead that moves a match's probit by one: only where the search starts.
_TYPICAL_SCALE = 0.11
_TOLERANCE, _MOST_STEPS = 1e-7, 30


def form_sd(is_wta: ArrayLike, best_of: ArrayLike) -> NDArray:
    for_men = np.where(np.equal(best_of, 5), BEST_OF_FIVE_FORM_SD, MENS_FORM_SD)
    return np.where(is_wta, WOMENS_FORM_SD, for_men)


@dataclass(frozen=True)
class MatchDays:
    """Arrays of shape (matches,)."""

    level: NDArray
    lead: NDArray
    form_sd: NDArray

    @classmethod
    def giving(cls, probability: NDArray, level: NDArray, form_sd: NDArray, rules: Rules) -> Self:
        """With the lead at which player 1 wins with that probability.

        The probit of winning is almost proportional to the lead, so secants through it need few steps.
        """
        goal = ndtri(probability)
        lead, slope = np.zeros(len(goal)), np.full(len(goal), 1 / _TYPICAL_SCALE)
        miss = goal.copy()
        for _ in range(_MOST_STEPS):
            if not len(rows := np.flatnonzero(np.abs(miss) > _TOLERANCE)):
                break
            step = miss[rows] / slope[rows]
            lead[rows] += step
            left = goal[rows] - ndtri(cls(level[rows], lead[rows], form_sd[rows]).match(rules))
            slope[rows], miss[rows] = (miss[rows] - left) / step, left
        return cls(level, lead, form_sd)

    def point_chances(self) -> tuple[NDArray, NDArray]:
        """Player 1's chances on serve and on return, each of shape (matches, kinds of day)."""
        half = (self.lead[:, None] + self.form_sd[:, None] * _SHOCKS) / 2
        serve, receive = self.level[:, None] + half, 1 - self.level[:, None] + half
        return np.clip(serve, LOWEST_CHANCE, HIGHEST_CHANCE), np.clip(receive, LOWEST_CHANCE, HIGHEST_CHANCE)

    def match(self, rules: Rules) -> NDArray:
        return np.asarray(match_probability(*self.point_chances(), rules) @ DAY_WEIGHTS)
