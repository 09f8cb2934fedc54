"""Whether recent feature values look like earlier ones."""

import numpy as np
from numpy.typing import NDArray


def population_stability(earlier: NDArray, recent: NDArray, bins: int = 10) -> float:
    """The population stability index over the earlier values' deciles. Missing values are a bin of their own."""
    known = earlier[~np.isnan(earlier)]
    edges = np.unique(np.quantile(known, np.linspace(0, 1, bins + 1)[1:-1])) if len(known) else np.empty(0)

    def shares(values: NDArray) -> NDArray:
        index = np.where(np.isnan(values), len(edges) + 1, np.searchsorted(edges, values))
        return np.maximum(np.bincount(index, minlength=len(edges) + 2) / len(values), 1e-3)

    before, after = shares(earlier), shares(recent)
    return float(np.sum((after - before) * np.log(after / before)))
