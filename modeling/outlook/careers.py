"""Fitting a time-series model to one career, gaps and all."""

import warnings
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd

from courtcast.modeling.outlook.arima import arima, unit_root_p_value
from courtcast.modeling.outlook.measures import Measure
from courtcast.modeling.outlook.nnar import nnar
from courtcast.modeling.outlook.pooled import TooLittleHistoryError
from courtcast.modeling.outlook.series import SeriesForecast
from courtcast.modeling.outlook.smoothing import ets, tbats

SeriesModel = Callable[[np.ndarray, int], SeriesForecast]

SERIES_MODELS: Mapping[str, SeriesModel] = {"arima": arima, "ets": ets, "tbats": tbats, "nnar": nnar}
FEWEST_SEASONS = 6
LONGEST_BRIDGED_GAP = 2


def unbroken(career: pd.Series, measure: Measure) -> pd.Series:
    """On the unbounded scale, with short gaps bridged by a line. After a long gap the career starts afresh."""
    comebacks = np.flatnonzero(np.diff(career.index) > LONGEST_BRIDGED_GAP + 1)
    stretch = career.iloc[comebacks[-1] + 1 :] if len(comebacks) else career
    if len(stretch) < FEWEST_SEASONS:
        raise TooLittleHistoryError(
            f"it needs {FEWEST_SEASONS} seasons with no gap of over {LONGEST_BRIDGED_GAP}, and there are {len(stretch)}"
        )
    if stretch.nunique() == 1:
        raise TooLittleHistoryError("every season has the same value")
    seasons = np.arange(stretch.index[0], stretch.index[-1] + 1)
    return pd.Series(np.interp(seasons, stretch.index, measure.unbounded(stretch.to_numpy())), seasons)


def fit_career(
    model: SeriesModel, career: pd.Series, measure: Measure, seasons: Sequence[int]
) -> tuple[pd.Series, np.ndarray]:
    """The in-sample forecasts by season, and a median, low and high for each of the later `seasons`."""
    series = unbroken(career, measure)
    steps = np.asarray(seasons) - series.index[-1]
    with warnings.catch_warnings():
        # On so few points the optimisers often stop early or at a bound. The rolling errors show what that costs.
        warnings.simplefilter("ignore")
        try:
            result = model(series.to_numpy(), int(steps.max()))
        except np.linalg.LinAlgError as error:
            raise TooLittleHistoryError("it cannot be fitted to these seasons") from error
    if not np.isfinite(result.bands).all():
        raise TooLittleHistoryError("it cannot be fitted to these seasons")
    return pd.Series(measure.bounded(result.fitted), series.index), measure.bounded(result.bands[steps - 1])


def stationarity(career: pd.Series, measure: Measure) -> dict[str, float]:
    """The ADF test's p-values, for the series that ARIMA sees and for its yearly changes."""
    series = unbroken(career, measure).to_numpy()
    return {"p_value": unit_root_p_value(series), "p_value_differenced": unit_root_p_value(np.diff(series))}
