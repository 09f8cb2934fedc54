"""Baselines that learn nothing."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from modeling.estimators.base import MatchClassifier


class EloFormula(MatchClassifier):
    """Elo's own forecast: 400 points are odds of ten to one."""

    features = ("elo",)
    learns = False

    def _probability(self, features: pd.DataFrame) -> NDArray:
        lead = features["player1_elo"].to_numpy(np.float64) - features["player2_elo"].to_numpy(np.float64)
        return 1 / (1 + 10 ** (-lead / 400))


class MarketPrice(MatchClassifier):
    """The average odds, with the margin removed proportionally."""

    features = ("market_probability",)
    learns = False

    def _probability(self, features: pd.DataFrame) -> NDArray:
        return features["player1_market_probability"].to_numpy(np.float64)
