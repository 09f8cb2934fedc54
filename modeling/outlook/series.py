"""What the models of a single career share. They see an unbroken series on the unbounded scale."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from courtcast.modeling.outlook.pooled import QUANTILES


@dataclass(frozen=True)
class SeriesForecast:
    """`fitted` has the in-sample forecast of each point, or NaN. `bands` has a median, low and high for each step."""

    fitted: np.ndarray
    bands: np.ndarray


def normal_bands(means: np.ndarray, deviations: np.ndarray) -> np.ndarray:
    return np.asarray(means)[:, None] + np.outer(deviations, [NormalDist().inv_cdf(share) for share in QUANTILES])
