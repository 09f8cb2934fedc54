"""Forecasting fixtures with the stored models."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast import serving
from courtcast.modeling.estimators.forecaster import Forecaster, LinearForm
from courtcast.modeling.points.exact import Matchup
from courtcast.modeling.points.match_day import DAY_WEIGHTS
from courtcast.modeling.points.rules import Rules, Score
from courtcast.modeling.points.scorelines import forecast_days, formats
from courtcast.serving.cards.reading import fixtures_from
from courtcast.serving.fixtures import serve
from courtcast.serving.points import LiveMatch
from courtcast.warehouse import snapshots
from courtcast.warehouse.builds import STALE_AFTER_DAYS, last_result_day
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.feature_versions import inputs_version
from courtcast.warehouse.fitted_models import FittedModel, promoted_models
from courtcast.warehouse.snapshots import Dataset, Snapshot

if TYPE_CHECKING:
    from courtcast.modeling.estimators.catalogue import Model

log = logging.getLogger("courtcast")

# A fixture goes to the first of these that is trained and has its inputs.
BEST_FIRST = ("blend", "market", "informed", "fundamental", "xgboost", "logistic", "elo", "rank")


@dataclass(frozen=True)
class Forecasts:
    """`rows.matches` has gained `model`, `p_player1`, `trained_through` and `snapshot_id`. `models` made them."""

    rows: Dataset
    snapshots: list[Snapshot]
    models: list[Forecaster]

    def usual_rules(self) -> Rules:
        """Of a single match."""
        [rules] = formats(self.rows.matches)
        return rules

    def live_match(self, rules: Rules, score: Score) -> LiveMatch:
        """A single forecast holds under the event's usual rules; other `rules` keep its point chances."""
        [(_, _, days)] = forecast_days(self.rows.matches, self.rows.features)
        [serve], [receive] = days.point_chances()
        weights = DAY_WEIGHTS * Matchup(serve, receive, rules).likelihood(score)
        return LiveMatch(serve, receive, weights / weights.sum(), rules, score)


def forecast(
    connection: DuckDBPyConnection, served: Dataset, model_name: str | None = None, needs_estimators: bool = False
) -> Forecasts:
    """Each fixture by the named model, or else by the best one that its inputs allow."""
    forecasts, faults = forecast_what_can_be(connection, served, model_name, needs_estimators)
    if len(faults):
        raise CourtcastError(f"{faults.iloc[0]}.")
    return forecasts


def forecast_what_can_be(
    connection: DuckDBPyConnection, served: Dataset, model_name: str | None, needs_estimators: bool = False
) -> tuple[Forecasts, pd.Series]:
    """The forecasts, and by line the reason for each fixture that is left out of them."""
    matches = served.matches.assign(model=None, p_player1=np.nan, trained_through=None, snapshot_id=None)
    used, models = [], []
    for tour in matches["tour"].unique():
        for stored in _candidates(connection, tour, model_name):
            is_open = (matches["tour"] == tour) & matches["p_player1"].isna()
            if stored.required_column:
                is_open &= served.features[stored.required_column].notna()
            if not is_open.any():
                continue
            is_linear = stored.linear_form and not needs_estimators
            loaded = LinearForm.from_json(str(stored.linear_form)) if is_linear else _estimator(stored)
            is_open &= loaded.covers(served.features)
            for chosen, model, through, snapshot in _in_time(
                connection, stored, loaded, matches["match_date"][is_open]
            ):
                inputs = model.inputs(served.features.loc[chosen], matches.loc[chosen])
                matches.loc[chosen, "p_player1"] = model.forecast(inputs)
                matches.loc[chosen, ["model", "trained_through", "snapshot_id"]] = (
                    stored.model,
                    through,
                    snapshot.snapshot_id,
                )
                used.append(snapshot)
                models.append(model)
    is_missed = matches["p_player1"].isna()
    faults = {
        row.line: f"{f'`{model_name}` cannot' if model_name else 'No model can'} forecast {row.player1_name} against "
        f"{row.player2_name}: it needs odds, or more matches before {row.match_date:%Y-%m-%d} to learn from"
        for row in matches[is_missed].itertuples()
    }
    last_day = last_result_day(connection)
    if len(matches) and (matches["match_date"].max().date() - last_day).days > STALE_AFTER_DAYS:
        log.warning("The results end on %s, so these forecasts know nothing of the time since.", last_day)
    return Forecasts(Dataset(matches, served.features).where(~is_missed.to_numpy()), used, models), pd.Series(faults)


def serve_one(
    connection: DuckDBPyConnection, cells: Mapping[str, str | None], date_order: str | None = None
) -> Dataset:
    """`cells` are under the names of a fixtures file's columns. The date may be left to `default_day`."""
    day = cells["date"] or default_day(connection).isoformat()
    fixture = fixtures_from(pd.DataFrame([{**cells, "date": day}]), place=None)
    return serve(connection, replace(fixture, date_order=date_order))


def default_day(connection: DuckDBPyConnection) -> date:
    """With old results, today would treat both players as having been away ever since."""
    last_day = last_result_day(connection)
    day_after = last_day + timedelta(days=1)
    if (date.today() - last_day).days <= STALE_AFTER_DAYS:
        return max(date.today(), day_after)
    log.info("The results end on %s, so this is a forecast for the day after.", last_day)
    return day_after


def _candidates(connection: DuckDBPyConnection, tour: str, model_name: str | None) -> list[FittedModel]:
    promoted = promoted_models(connection, tour)
    names = [model_name] if model_name else list(dict.fromkeys([*BEST_FIRST, *promoted]))
    trained = [promoted[name] for name in names if name in promoted]
    if not trained:
        known = f" Trained are: {', '.join(promoted)}." if promoted else ""
        raise CourtcastError(
            f"No {tour} model{f' `{model_name}`' if model_name else ''} is trained.{known} Run `courtcast train`."
        )
    if stale := [
        model.model for model in trained if model.inputs_version != inputs_version(connection, model.features)
    ]:
        problem = f"The features of {', '.join(stale)} have changed since training. Run `courtcast train`."
        if len(stale) == len(trained):
            raise CourtcastError(problem)
        log.warning("%s", problem)
    return [model for model in trained if model.model not in stale]


def _estimator(stored: FittedModel) -> "Model":

    return serving.load_model(stored.artifact or b"")


def _in_time(
    connection: DuckDBPyConnection, stored: FittedModel, model: Forecaster, days: pd.Series
) -> Iterator[tuple[pd.Index, Forecaster, date, Snapshot]]:
    """The stored model for days after its training; for each earlier year, one fitted again without the future."""
    snapshot = snapshots.find(connection, stored.snapshot_id)
    is_past = days <= pd.Timestamp(stored.trained_through)
    if not is_past.all():
        yield days[~is_past].index, model, stored.trained_through, snapshot
    if not is_past.any():
        return

    recipe = _estimator(stored)
    for _, of_year in days[is_past].groupby(days[is_past].dt.year):
        earlier = replace(snapshot, cutoff=of_year.min().date())
        if fitted := serving.fit(recipe, snapshots.training_rows(connection, earlier)):
            log.info(
                "`%s` has seen later matches, so it was fitted again on those before %s.", stored.model, earlier.cutoff
            )
            yield of_year.index, fitted.model, fitted.trained_through, earlier
