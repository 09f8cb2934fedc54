"""The leak check by experiment: change the future, rebuild, and see whether the past moves."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date

import pandas as pd
from duckdb import DuckDBPyConnection
from threadpoolctl import threadpool_limits

from courtcast.flows.builds.building import ensure_built
from courtcast.flows.builds.dbt_build import FEATURES_ALONE, running_dbt
from courtcast.modeling.estimators.catalogue import Model
from courtcast.modeling.splits import yearly_folds
from courtcast.serving.fitting import FoldReader, forecast_fold
from courtcast.warehouse import counterfactuals, feature_states, snapshots
from courtcast.warehouse.counterfactuals import Moment
from courtcast.warehouse.publishing import Draft
from courtcast.warehouse.snapshots import Snapshot

log = logging.getLogger("courtcast")


@dataclass(frozen=True)
class Outcome:
    experiment: str
    day: date
    matches: int
    forecasts: int
    changed_features: list[str]
    changed_models: list[str]

    @property
    def has_passed(self) -> bool:
        return not (self.changed_features or self.changed_models)


def _rebuild_features(draft: Draft) -> None:
    with running_dbt(draft) as dbt:
        dbt.build(FEATURES_ALONE)


def run_experiments(
    draft: Draft,
    models: Mapping[str, Model],
    day: date | None = None,
    rebuild: Callable[[Draft], None] = _rebuild_features,
) -> list[Outcome]:
    """Flip every result from one moment on, then cut history at that day. The draft must not be published."""
    ensure_built(draft)
    moment = counterfactuals.busiest_moment(draft.connection, day)
    counterfactuals.keep_baseline(draft.connection, moment)
    baseline = _forecasts(draft.connection, models, moment)
    outcomes = []
    for name, change, last_order in (
        ("flip", counterfactuals.flip_from, moment.played_order),
        ("truncation", counterfactuals.cut_at, moment.day_start - 1),
    ):
        log.info("Rebuilding for the %s experiment at %s", name, moment.day)
        change(draft.connection, moment)
        rebuild(draft)
        count, features = counterfactuals.changed_features(draft.connection, last_order)
        before = baseline[baseline["played_order"] <= last_order]["p_player1"]
        after = _forecasts(draft.connection, models, moment)["p_player1"].reindex(before.index)
        moved = before[~((before - after).abs() <= 1e-9)].index.get_level_values("model")
        outcomes.append(Outcome(name, moment.day, count, len(before), features, sorted(set(moved))))
    return outcomes


def _forecasts(connection: DuckDBPyConnection, models: Mapping[str, Model], moment: Moment) -> pd.DataFrame:
    """The backtest of the moment's season, fitted afresh on the warehouse as it now stands."""
    state = feature_states.take_state(connection, moment.scopes)
    folds = [
        Snapshot(
            state.state_id, scope.tour, scope.is_top_level_only, "yearly", fold.name, fold.cutoff, fold.test_season
        )
        for scope in state.scopes
        for fold in yearly_folds(snapshots.calendar(connection, state.state_id, scope), [moment.season])
    ]
    columns = ["model", "match_id", "played_order", "p_player1"]
    reader = FoldReader(connection, models.values())
    with threadpool_limits(1):
        forecasts = [forecast_fold(models, reader.read(snapshot)).reindex(columns=columns) for snapshot in folds]
    return pd.concat(forecasts or [pd.DataFrame(columns=columns)]).set_index(["model", "match_id"])
