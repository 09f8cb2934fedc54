"""Exponential smoothing: ETS, and TBATS as it stands for yearly data, which have no seasonal period."""

from typing import Any

import numpy as np
from scipy.special import boxcox, inv_boxcox
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.exponential_smoothing.ets import ETSModel

from courtcast.modeling.outlook.series import SeriesForecast, normal_bands

BOX_COX_POWERS = (0, 1)
ERROR_ORDERS = ((1, 0, 0), (0, 0, 1))
# A damped trend has six parameters, and its AICc needs two points more.
_POINTS_FOR_A_TREND = 8


def ets(series: np.ndarray, steps: int) -> SeriesForecast:
    """Additive errors, with no trend, a trend or a damped one: whichever has the lowest AICc."""
    best = min(_smoothers(series), key=lambda fit: fit.aicc)
    deviations = np.sqrt(best.mse * np.cumsum(shock_weights(best, steps) ** 2))
    return SeriesForecast(best.fittedvalues, normal_bands(best.forecast(steps), deviations))


def tbats(series: np.ndarray, steps: int) -> SeriesForecast:
    """A Box-Cox power and a trend by AIC, then ARMA errors if they lower it further."""
    # The series is a logarithm already, so the power 0 leaves it as it is. Centred, every power's Jacobian is 1.
    centre = series.mean()
    candidates = [
        (fit, power) for power in BOX_COX_POWERS for fit in _smoothers(boxcox(np.exp(series - centre), power))
    ]
    best, power = min(candidates, key=lambda candidate: candidate[0].aic)
    fitted, means, weights, variance = best.fittedvalues, best.forecast(steps), shock_weights(best, steps), best.mse

    fits = [
        ARIMA(best.resid, order=order, trend="n", concentrate_scale=True).fit(cov_type="none") for order in ERROR_ORDERS
    ]
    errors = max(fits, key=lambda fit: np.nan_to_num(fit.llf, nan=-np.inf))
    # One more parameter lowers the AIC if it adds more than 1 to the log-likelihood.
    if errors.llf > best.llf + 1:
        fitted, variance = fitted + errors.fittedvalues, errors.scale
        means = means + np.convolve(weights, errors.forecast(steps))[:steps]
        weights = np.convolve(weights, errors.impulse_responses(steps))[:steps]

    def restored(values: np.ndarray) -> np.ndarray:
        reachable = np.maximum(values, 1e-9 - 1 / power) if power else values
        return np.log(inv_boxcox(reachable, power)) + centre

    return SeriesForecast(restored(fitted), restored(normal_bands(means, np.sqrt(variance * np.cumsum(weights**2)))))


def shock_weights(fit: Any, steps: int) -> np.ndarray:
    """How much of one season's surprise remains 0, 1, 2... seasons later."""
    damping = fit.damping_trend if fit.damped_trend else 1.0
    slope = fit.smoothing_trend if fit.trend else 0.0
    return np.r_[1, fit.smoothing_level + slope * np.cumsum(damping ** np.arange(1, steps))]


def _smoothers(series: np.ndarray) -> list[Any]:
    trends = [("add", False), ("add", True)] if len(series) >= _POINTS_FOR_A_TREND else []
    return [
        ETSModel(series, trend=trend, damped_trend=is_damped).fit(disp=False, maxiter=100)
        for trend, is_damped in [(None, False), *trends]
    ]
