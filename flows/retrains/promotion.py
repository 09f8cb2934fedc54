"""Whether a retrained model may replace the one that serves."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.modeling.estimators.catalogue import Model
from courtcast.modeling.metrics import log_losses
from courtcast.serving.fitting import fit, forecast_rows
from courtcast.serving.model_choice import load_model
from courtcast.warehouse.feature_versions import inputs_version
from courtcast.warehouse.fitted_models import FittedModel
from courtcast.warehouse.snapshots import Dataset

# Two fits that differ by a week of data differ by less than this on a few hundred matches.
TOLERATED_LOG_LOSS = 0.002
RECENT_MATCHES = 500


@dataclass(frozen=True)
class Verdict:
    is_promoted: bool
    reason: str


def judge(connection: DuckDBPyConnection, new: Model, serving: FittedModel | None, rows: Dataset) -> Verdict:
    """Compare the two on the same recent matches, on an equal footing."""
    if serving is None or serving.artifact is None:
        return Verdict(True, "the first of its name")
    if serving.inputs_version != inputs_version(connection, serving.features):
        return Verdict(True, "the serving model's features have changed")
    old = load_model(serving.artifact)
    rows = rows.where(new.covers(rows.features) & old.covers(rows.features))
    if len(rows) < 2:
        return Verdict(True, "no past matches have its inputs")
    days = rows.matches["known_date"]
    unseen_days = days[days > pd.Timestamp(serving.trained_through)].sort_values()
    is_test = np.arange(len(rows)) >= len(rows) - min(RECENT_MATCHES, len(rows) // 2)
    if _recipe(new) != _recipe(old):
        # A week's matches are too few to judge new settings by, and matches already seen would reward overfitting.
        new_probe, old_probe = (fit(model, rows.where(~is_test)) for model in (new, old))
        if new_probe and old_probe:
            new, old = new_probe.model, old_probe.model
    elif len(unseen_days):
        # Only the data differ. The new model gives up the later half of its new matches, and both forecast those.
        is_later_half = (days >= unseen_days.iloc[len(unseen_days) // 2]).to_numpy()
        if probe := fit(new, rows.where(~is_later_half)):
            new, is_test = probe.model, is_later_half
    test = rows.where(is_test)
    won = test.matches["player1_won"].to_numpy(bool)
    gap = float(np.mean(log_losses(won, forecast_rows(new, test)) - log_losses(won, forecast_rows(old, test))))
    return Verdict(
        gap <= TOLERATED_LOG_LOSS, f"log-loss {gap:+.4f} against run {serving.run_id} on {len(test)} recent matches"
    )


def _recipe(model: Model) -> str:
    return repr((type(model.estimator), model.estimator.get_params(deep=True)))
