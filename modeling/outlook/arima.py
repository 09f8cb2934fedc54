"""The augmented Dickey-Fuller test, and ARIMA differenced as it advises."""

import numpy as np
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.stattools import adfuller

from courtcast.modeling.outlook.series import SeriesForecast, normal_bands

SIGNIFICANCE = 0.05
# A career is too short to tell larger orders apart.
ARMA_ORDERS = ((0, 0), (1, 0), (0, 1), (1, 1))
_POINTS_FOR_A_LAG = 10


def unit_root_p_value(series: np.ndarray) -> float:
    """Small if the series is stationary. NaN for a constant one."""
    if np.ptp(series) < 1e-12:
        return np.nan
    lags = int(len(series) >= _POINTS_FOR_A_LAG)
    return float(adfuller(series, maxlag=lags, autolag=None, result_object=True).pvalue)


def arima(series: np.ndarray, steps: int, order: tuple[int, int, int] | None = None) -> SeriesForecast:
    """Without an `order`, the one with the lowest AICc."""
    differences = order[1] if order else int(unit_root_p_value(series) > SIGNIFICANCE)
    orders = [order] if order else [(lags, differences, shocks) for lags, shocks in ARMA_ORDERS]
    fits = [ARIMA(series, order=one, concentrate_scale=one != (0, 1, 0)).fit(cov_type="none") for one in orders]
    best = min(fits, key=lambda fit: np.nan_to_num(fit.aicc, nan=np.inf))
    ahead = best.get_forecast(steps)
    fitted = np.where(np.arange(len(series)) < differences, np.nan, best.fittedvalues)
    return SeriesForecast(fitted, normal_bands(ahead.predicted_mean, ahead.se_mean))
