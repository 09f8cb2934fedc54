"""Baselines that learn nothing."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.estimators.base import MatchClassifier


class EloFormula(MatchClassifier):
    """Elo's own forecast: 400 points are odds of ten to one."""

    features = ("elo",)
    learns = False

    def _probability(self, features: pd.DataFrame) -> NDArray:
        lead = features["player1_elo"].to_numpy(np.float64) - features["player2_elo"].to_numpy(np.float64)
        return 1 / (1 + 10 ** (-lead / 400))


class MarketPrice(MatchClassifier):
    """The average odds, with the margin removed by the `proportional`, `power` or `shin` method."""

    learns = False

    def __init__(self, method: str = "proportional") -> None:
        self.method = method

    @property
    def features(self) -> Sequence[str]:  # type: ignore[override]
        return ("market_probability" if self.method == "proportional" else f"{self.method}_probability",)

    def _probability(self, features: pd.DataFrame) -> NDArray:
        return features[f"player1_{self.features[0]}"].to_numpy(np.float64)
