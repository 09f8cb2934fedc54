"""Measures of forecast quality. `won` is whether player 1 won, and `p` was the forecast of that."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit


def log_losses(won: NDArray, p: NDArray) -> NDArray:
    """Each match's share of the log-loss."""
    return -np.log(np.where(won, p, 1 - p))


def brier(won: NDArray, p: NDArray) -> float:
    return float(np.mean((p - won) ** 2))


def accuracy(won: NDArray, p: NDArray) -> float:
    """A forecast of exactly one half is half right."""
    return float(np.mean(np.where(p == 0.5, 0.5, (p > 0.5) == won)))


def calibration_slope(won: NDArray, p: NDArray) -> float:
    """The factor on the log-odds that fits the results best: below 1, the forecasts are too bold.

    NaN where there is none, as when every favourite won.
    """
    for_winner = np.where(won, 1, -1) * logit(p)
    if not ((for_winner > 0).any() and (for_winner < 0).any()):
        return float("nan")
    # The likelihood is most curved at zero, so Newton's steps from there never overshoot.
    slope = 0.0
    for _ in range(50):
        missed = expit(-slope * for_winner)
        step = for_winner @ missed / (for_winner**2 @ (missed * (1 - missed)))
        slope += step
        if abs(step) < 1e-9:
            break
    return float(slope)


@dataclass(frozen=True)
class Interval:
    mean: NDArray
    low: NDArray
    high: NDArray


def bootstrap_means(values: NDArray, resamples: int = 1000, seed: int = 0) -> Interval:
    """The mean of each column of `values` (matches by columns), with a 95% bootstrap interval.

    Every column is resampled by the same matches, so a column of differences gives a paired interval.
    """
    generator = np.random.default_rng(seed)
    count = len(values)
    means = np.empty((resamples, values.shape[1]))
    for resample in range(resamples):
        means[resample] = np.bincount(generator.integers(count, size=count), minlength=count) @ values / count
    low, high = np.quantile(means, [0.025, 0.975], axis=0)
    return Interval(values.mean(axis=0), low, high)
