"""Out-of-sample predictions for each fold of a split, and their scores."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass

import pandas as pd
from duckdb import DuckDBPyConnection
from threadpoolctl import threadpool_limits

from flows.fitting import fit
from modeling import leaderboard
from modeling.estimators.catalogue import Model
from modeling.estimators.persistence import to_bytes
from modeling.estimators.terms import factors_of
from modeling.splits import yearly_folds
from warehouse import filter_constants, runs, snapshots
from warehouse.errors import CourtcastError
from warehouse.snapshots import Snapshot, State

log = logging.getLogger("courtcast")

FoldRunner = Callable[[Callable[[Snapshot], pd.DataFrame], Sequence[Snapshot]], list[pd.DataFrame]]


class NothingToBacktestError(CourtcastError):
    """No season has enough earlier matches, or no model has its inputs."""


@dataclass(frozen=True)
class BacktestPlan:
    split: str = "yearly"
    seasons: Sequence[int] | None = None
    # Models that the others are compared with, besides the market.
    against: Sequence[str] = ()


def in_turn(forecast: Callable[[Snapshot], pd.DataFrame], folds: Sequence[Snapshot]) -> list[pd.DataFrame]:
    return [forecast(snapshot) for snapshot in folds]


def backtest(
    connection: DuckDBPyConnection,
    state: State,
    models: Mapping[str, Model],
    plan: BacktestPlan,
    run_folds: FoldRunner = in_turn,
) -> int:
    """Store the predictions and their scores, and return the run's id."""
    from expectations.gate import check_predictions

    folds = _snapshots(connection, state, plan)
    snapshots.record(connection, folds)
    run = runs.start_run(
        connection, "backtest", plan.split, state.feature_version, asdict(plan) | {"models": list(models)}
    )

    runs.write_recipes(connection, run, {name: to_bytes(model) for name, model in models.items()})

    def forecast(snapshot: Snapshot) -> pd.DataFrame:
        with connection.cursor() as cursor:
            predictions = forecast_fold(cursor, snapshot, models)
        log.info("Backtested %s %s", snapshot.tour, snapshot.fold)
        return predictions

    # Folds run side by side, and single-threaded sums come out the same every time.
    with threadpool_limits(1):
        predictions = pd.concat(run_folds(forecast, folds), ignore_index=True)
    _explain_absences(models, predictions, [scope.tour for scope in state.scopes])
    runs.write_predictions(connection, run, predictions)
    gate = check_predictions(connection, run.run_id)
    gate.raise_on_failure()
    runs.write_gate_results(connection, gate.results)
    for tour, of_tour in predictions[predictions["is_completed"]].groupby("tour"):
        _score(connection, run, str(tour), _with_in_sample(connection, str(tour), of_tour, models), plan.against)
    return run.run_id


def forecast_fold(connection: DuckDBPyConnection, snapshot: Snapshot, models: Mapping[str, Model]) -> pd.DataFrame:
    """One row per model and held-out match that it covers."""
    training = snapshots.training_rows(connection, snapshot)
    held_out = snapshots.held_out_rows(connection, snapshot)
    matches = held_out.matches.assign(fold=snapshot.fold, snapshot_id=snapshot.snapshot_id)
    forecasts = [
        matches.assign(
            model=name, p_player1=fitted.model.forecast(held_out.features), trained_through=fitted.trained_through
        )
        for name, model in models.items()
        if (fitted := fit(model, training))
    ]
    return pd.concat(forecasts).dropna(subset="p_player1") if forecasts else matches[:0].assign(model="")


def _snapshots(connection: DuckDBPyConnection, state: State, plan: BacktestPlan) -> list[Snapshot]:
    folds = [
        Snapshot(
            state.state_id,
            scope.tour,
            scope.is_top_level_only,
            plan.split,
            fold.name,
            fold.cutoff,
            fold.test_season,
        )
        for scope in state.scopes
        for fold in yearly_folds(snapshots.calendar(connection, state.state_id, scope), plan.seasons)
    ]
    if not folds:
        which = "No season" if plan.seasons is None else "None of those seasons"
        raise NothingToBacktestError(f"{which} has both matches to forecast and earlier matches to learn from.")
    if missing := sorted(set(plan.seasons or ()) - {snapshot.test_season for snapshot in folds}):
        log.info("Left out, for lack of matches or of history: %s", ", ".join(map(str, missing)))
    return folds


def _explain_absences(models: Mapping[str, Model], predictions: pd.DataFrame, tours: Sequence[str]) -> None:
    forecasting = set(predictions.groupby(["model", "tour"]).groups)
    reasons = [
        f"`{name}` made no {tour} forecasts: it needs {model.need.remedy if model.need else 'more history'}."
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


def _score(
    connection: DuckDBPyConnection, run: runs.Run, tour: str, predictions: pd.DataFrame, against: Sequence[str]
) -> None:
    every_forecast = predictions.pivot(index="match_id", columns="model", values="p_player1")
    forecasts = leaderboard.comparable(every_forecast)
    for name in every_forecast.columns.difference(forecasts.columns):
        log.info("`%s` covers too few %s matches to be compared with the other models.", name, tour)
    matches = predictions.drop_duplicates("match_id").set_index("match_id")
    scores = leaderboard.score(matches, forecasts)
    references = runs.market_forecasts(connection).reindex(forecasts.index)
    references = references.assign(**{name: forecasts[name] for name in against if name in forecasts})
    gaps = leaderboard.gaps(matches, forecasts, references)
    early = predictions[predictions["is_in_sample"]]
    scores["is_in_sample"] = scores["model"].isin(early["model"]) & (
        (scores["slice_by"] != "season") | scores["slice"].isin(early["season"].astype(str))
    )
    runs.write_scores(connection, run, scores.assign(tour=tour), gaps.assign(tour=tour))
