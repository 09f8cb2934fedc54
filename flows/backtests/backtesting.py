"""Out-of-sample predictions for each fold of a split, and their scores."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial

import pandas as pd
from duckdb import DuckDBPyConnection
from prefect.artifacts import create_table_artifact

from courtcast import expectations
from courtcast.flows.backtests.folds import FoldRunner
from courtcast.flows.tasks import record_verdict, step
from courtcast.modeling.estimators.catalogue import Model
from courtcast.modeling.estimators.persistence import to_bytes
from courtcast.modeling.estimators.terms import factors_of
from courtcast.modeling.splits import folds_of, window_of
from courtcast.serving.fitting import FoldReader, forecast_fold
from courtcast.serving.scoring import newest_forecasts, store_scores
from courtcast.warehouse import filter_constants, runs, snapshots
from courtcast.warehouse.builds import is_simulated
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.feature_states import FeatureState, Scope
from courtcast.warehouse.publishing import Draft
from courtcast.warehouse.snapshots import BOTH_TOURS, EVERY_MATCH, MatchSelection, Snapshot

log = logging.getLogger("courtcast")


class NothingToBacktestError(CourtcastError):
    """No season has enough earlier matches, or no model has its inputs."""


@dataclass(frozen=True)
class BacktestPlan:
    split: str = "yearly"
    seasons: Sequence[int] | None = None
    # Models that the others are compared with, besides the market.
    against: Sequence[str] = ()
    # A rolling split's length, in seasons or tournaments. None is the split's default.
    window: int | None = None
    matches: MatchSelection = EVERY_MATCH
    # One model for the ATP and the WTA together.
    is_pooled: bool = False

    def __post_init__(self) -> None:
        window_of(self.split, self.window)


@dataclass(frozen=True)
class Backtest:
    run_id: int
    # A row per model and match: the labels of `Dataset.matches`, `model`, `fold`, `snapshot_id` and `p_player1`.
    predictions: pd.DataFrame
    folds: list[Snapshot]


def run_backtest(
    draft: Draft, state: FeatureState, models: Mapping[str, Model], plan: BacktestPlan, runner: FoldRunner
) -> Backtest:
    """Store the predictions and their scores. It is called from a flow."""
    connection = draft.connection
    if taken := runs.outside_models(connection) & models.keys():
        raise CourtcastError(f"Forecasts from outside are stored as `{min(taken)}`. Give your model another name.")
    folds = fold_snapshots(connection, state, plan)
    snapshots.record(connection, folds)
    run = runs.start_run(
        connection, "backtest", plan.split, state.feature_version, asdict(plan) | {"models": list(models)}
    )
    runs.write_recipes(connection, run, {name: to_bytes(model) for name, model in models.items()})
    log.info("Backtesting %d models in %d folds", len(models), len(folds))
    frames = runner.map(partial(forecast_fold, models), FoldReader(connection, models.values()), folds)
    predictions = pd.concat(
        [frame.assign(snapshot_id=fold.snapshot_id) for frame, fold in zip(frames, folds, strict=True)],
        ignore_index=True,
    )
    _explain_absences(models, predictions, [scope.tour for scope in state.scopes if _is_used(scope, plan)])
    _store_predictions(draft, run, predictions)
    _store_scores(connection, run, predictions, models, plan)
    return Backtest(run.run_id, predictions, folds)


@step("store and check predictions")
def _store_predictions(draft: Draft, run: runs.Run, predictions: pd.DataFrame) -> None:
    runs.write_predictions(draft.connection, run, predictions)
    report = expectations.check_predictions(draft.connection, draft.work_folder, run.run_id)
    record_verdict(report)
    report.accept(draft.connection)


@step("score")
def _store_scores(
    connection: DuckDBPyConnection,
    run: runs.Run,
    predictions: pd.DataFrame,
    models: Mapping[str, Model],
    plan: BacktestPlan,
) -> None:
    by_tour = {
        str(tour): _with_in_sample(connection, str(tour), of_tour, models)
        for tour, of_tour in predictions[predictions["is_completed"]].groupby("tour")
    }
    if plan.is_pooled and by_tour:
        by_tour = {BOTH_TOURS: pd.concat(by_tour.values())}
    has_guests = bool(runs.outside_models(connection))
    for tour, of_tour in by_tour.items():
        guests = None
        if has_guests:
            guests = newest_forecasts(connection, plan.split, of_tour["match_id"]).query("is_outside")
        store_scores(connection, run, tour, of_tour.assign(is_outside=False), plan.against, guests)
    board = connection.sql(f"""
        select tour, model, matches, log_loss, brier, accuracy, gap_to_market,
            is_in_sample, trains_on_future, is_outside
        from analytics.leaderboard where run_id = {run.run_id} and slice_by = 'all' order by tour, log_loss
    """).df()
    label = " SIMULATED DATA." if is_simulated(connection) else ""
    create_table_artifact(board.round(4).to_dict("records"), "leaderboard", f"Run {run.run_id}, {plan.split}.{label}")


def fold_snapshots(connection: DuckDBPyConnection, state: FeatureState, plan: BacktestPlan) -> list[Snapshot]:
    scopes = [scope for scope in state.scopes if _is_used(scope, plan)]
    if plan.is_pooled and scopes:
        scopes = [Scope(BOTH_TOURS, any(scope.is_top_level_only for scope in scopes))]
    calendars = {scope: snapshots.calendar(connection, state.state_id, scope, plan.matches) for scope in scopes}
    if all(calendar.empty for calendar in calendars.values()):
        raise NothingToBacktestError("The warehouse holds no match of the chosen levels and seasons with those inputs.")
    folds = [
        Snapshot(
            *(state.state_id, scope.tour, scope.is_top_level_only, plan.split, fold.name, fold.cutoff),
            *(fold.test_season, fold.test_event, fold.first_training_season, fold.training_events, plan.matches),
        )
        for scope, calendar in calendars.items()
        for fold in folds_of(plan.split, calendar, plan.seasons, plan.window)
    ]
    if not folds:
        which = "No season" if plan.seasons is None else "None of those seasons"
        window = window_of(plan.split, plan.window)
        history = f"{window} earlier {plan.split.removeprefix('rolling-')}" if window else "earlier matches"
        raise NothingToBacktestError(f"{which} has both matches to forecast and {history} to learn from.")
    if missing := sorted(set(plan.seasons or ()) - {snapshot.test_season for snapshot in folds}):
        log.info("Left out, for lack of matches or of history: %s", ", ".join(map(str, missing)))
    return folds


def _is_used(scope: Scope, plan: BacktestPlan) -> bool:
    return not plan.is_pooled or scope.tour in ("atp", "wta")


def _explain_absences(models: Mapping[str, Model], predictions: pd.DataFrame, tours: Sequence[str]) -> None:
    forecasting = set(predictions.groupby(["model", "tour"]).groups)
    reasons = [
        f"`{name}` made no {tour} forecasts: it needs {model.remedy or 'more history'}."
        for tour in tours
        for name, model in models.items()
        if (name, tour) not in forecasting
    ]
    if predictions.empty:
        raise NothingToBacktestError("\n".join(reasons))
    for reason in reasons:
        log.info("%s", reason)


def _with_in_sample(
    connection: DuckDBPyConnection, tour: str, predictions: pd.DataFrame, models: Mapping[str, Model]
) -> pd.DataFrame:
    """Mark the forecasts for seasons that the skill filter's constants were fitted on, or before."""
    last_season = filter_constants.fitted_through(connection, tour)
    filtered = filter_constants.dependent_features(connection)
    names = [name for name, model in models.items() if filtered & set(factors_of(model.estimator.features))]
    is_in_sample = predictions["model"].isin(names) & (predictions["season"] <= last_season)
    if is_in_sample.any():
        log.warning(
            "IN-SAMPLE: the skill filter's %s constants were fitted on seasons through %d, so the figures of %s "
            "for those seasons flatter them.",
            *(tour, last_season, ", ".join(names)),
        )
    return predictions.assign(is_in_sample=is_in_sample)
