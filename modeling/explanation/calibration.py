"""How often forecasts of each size came true."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import binomtest

BINS = 20


def calibration_table(player1_won: ArrayLike, p_player1: ArrayLike) -> pd.DataFrame:
    """From the favourite's side, as `analytics.calibration` is, since the order of the players is arbitrary."""
    chance = np.asarray(p_player1, float)
    return win_rates_by_forecast(np.asarray(player1_won, bool) == (chance >= 0.5), np.maximum(chance, 1 - chance))


def win_rates_by_forecast(won: ArrayLike, forecast: ArrayLike) -> pd.DataFrame:
    """For each bin with forecasts: `matches`, mean `forecast`, `observed` rate, and Wilson's 95% interval."""
    matches = pd.DataFrame({"won": np.asarray(won, bool), "p": np.asarray(forecast, float)}).dropna()
    rows = []
    for _, binned in matches.groupby(np.minimum(matches["p"] * BINS // 1, BINS - 1)):
        interval = binomtest(int(binned["won"].sum()), len(binned)).proportion_ci(method="wilson")
        rows.append((len(binned), binned["p"].mean(), binned["won"].mean(), interval.low, interval.high))
    return pd.DataFrame(rows, columns=["matches", "forecast", "observed", "lower", "upper"])
