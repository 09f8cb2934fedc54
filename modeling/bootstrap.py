"""Intervals of means, by resampling matches."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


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
