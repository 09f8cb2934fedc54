"""Any model's forecasts for one player, and how forecasts are scored."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from courtcast.modeling.outlook.names import POOLED_MODELS, SEASONS_AHEAD
from courtcast.modeling.outlook.pooled import BAND, Pool


def forecast_player(pool: Pool, model: str, player_id: str, through: int) -> pd.DataFrame:
    """A row for each coming season, with the `actual` value where the panel has it."""
    panel, seasons = pool.panel, range(through + 1, through + SEASONS_AHEAD + 1)
    if model in POOLED_MODELS:
        bands = pool.forecast(model, player_id, through, seasons)
    else:
        # statsmodels and scikit-learn take longer to import than a pooled model takes to answer.
        from courtcast.modeling.outlook.careers import SERIES_MODELS, fit_career

        _, bands = fit_career(SERIES_MODELS[model], panel.career(player_id, through), panel.measure, seasons)
    return pd.DataFrame(
        {"player_id": player_id, "measure": panel.measure.name, "model": model, "through_season": through}
        | {"season": seasons, **dict(zip(BAND, bands.T, strict=True))}
        | {"actual": panel.career(player_id, seasons[-1]).reindex(seasons).to_numpy()}
    )


def scores(cases: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """The errors of forecasts whose `actual` is known. MAPE is in percent, and passes over an actual of zero."""
    known = cases.dropna(subset=["actual", "forecast"])
    error = (known["actual"] - known["forecast"]).abs()
    terms = known.assign(
        error=error,
        square=error**2,
        percent=100 * error / known["actual"].replace(0, np.nan),
        is_covered=known["actual"].between(known["low"], known["high"]),
    )
    table = terms.groupby(list(by), sort=False).agg(
        forecasts=("error", "size"),
        rmse=("square", "mean"),
        mae=("error", "mean"),
        mape=("percent", "mean"),
        coverage=("is_covered", "mean"),
    )
    return table.assign(rmse=np.sqrt(table["rmse"])).reset_index()
