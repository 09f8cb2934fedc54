"""How often forecasts of each size came true."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import binomtest


def calibration_table(player1_won: ArrayLike, p_player1: ArrayLike, bins: int = 10) -> pd.DataFrame:
    """For each equal-width bin with forecasts: `matches`, mean `forecast`, `observed` rate, Wilson's 95% interval."""
    matches = pd.DataFrame({"won": np.asarray(player1_won, bool), "p": np.asarray(p_player1, float)}).dropna()
    rows = []
    for _, binned in matches.groupby(np.minimum(matches["p"] * bins // 1, bins - 1)):
        interval = binomtest(int(binned["won"].sum()), len(binned)).proportion_ci(method="wilson")
        rows.append((len(binned), binned["p"].mean(), binned["won"].mean(), interval.low, interval.high))
    return pd.DataFrame(rows, columns=["matches", "forecast", "observed", "lower", "upper"])
