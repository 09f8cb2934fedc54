"""NNAR(p, k): p lags into one hidden layer of k sigmoid nodes, averaged over restarts."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.neural_network import MLPRegressor
from statsmodels.tsa.ar_model import ar_select_order

from courtcast.modeling.outlook.pooled import QUANTILES
from courtcast.modeling.outlook.series import SeriesForecast

RESTARTS = 10
PATHS = 1000
_POINTS_PER_LAG = 4


def nnar(series: np.ndarray, steps: int, shape: tuple[int, int] | None = None, decay: float = 0.01) -> SeriesForecast:
    """Without a `shape`, p is that of the best linear autoregression by AIC, and k about half of it."""
    centre, spread = series.mean(), series.std()
    scaled = (series - centre) / spread
    lags, nodes = shape or _shape(scaled)
    inputs, targets = sliding_window_view(scaled[:-1], lags), scaled[lags:]
    settings = {"activation": "logistic", "solver": "lbfgs", "alpha": decay, "max_iter": 100}
    networks = [MLPRegressor(hidden_layer_sizes=(nodes,), random_state=seed, **settings) for seed in range(RESTARTS)]
    for network in networks:
        network.fit(inputs, targets)

    def predict(rows: np.ndarray) -> np.ndarray:
        return np.mean([network.predict(rows) for network in networks], axis=0)

    fitted = predict(inputs)
    # The network has no formula for its intervals, so paths are simulated with errors of the in-sample size.
    shocks = np.random.default_rng(0).normal(0, np.sqrt(np.mean((targets - fitted) ** 2)), (steps, PATHS))
    paths = np.tile(scaled[-lags:], (PATHS, 1))
    for shock in shocks:
        paths = np.column_stack([paths, predict(paths[:, -lags:]) + shock])
    bands = np.quantile(paths[:, lags:], QUANTILES, axis=0).T
    return SeriesForecast(np.r_[np.full(lags, np.nan), fitted] * spread + centre, bands * spread + centre)


def _shape(series: np.ndarray) -> tuple[int, int]:
    lags = max(ar_select_order(series, max(len(series) // _POINTS_PER_LAG, 1), ic="aic").ar_lags or [1])
    return lags, round((lags + 1) / 2)
