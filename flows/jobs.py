"""The main flows. Each works on a draft of the warehouse, and publishes it only if every task has passed."""

import logging
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from prefect import flow
from prefect.runtime import flow_run

from courtcast.flows import tasks
from courtcast.flows.backtests.backtesting import BacktestPlan, NothingToBacktestError, fold_snapshots, run_backtest
from courtcast.flows.backtests.cluster import find_cluster
from courtcast.flows.backtests.folds import FoldRunner
from courtcast.flows.backtests.subset_searching import Search, search_subsets
from courtcast.flows.backtests.version_comparing import compare_versions
from courtcast.flows.builds.building import Inputs, stage_reached
from courtcast.modeling.estimators.catalogue import Model
from courtcast.modeling.subset_search import RANKED_MEASURES, subsets_of
from courtcast.serving.model_choice import TRIAL_MODELS, choose_models, with_trials
from courtcast.warehouse import feature_versions
from courtcast.warehouse.publishing import drafting
from courtcast.warehouse.snapshots import EVERY_MATCH, MatchSelection

log = logging.getLogger("courtcast")


def run_name() -> str:
    """Such as `backtest-yearly-atp-2015-2024-elo-blend`."""
    given = flow_run.parameters
    seasons = sorted(given.get("seasons") or ())
    words = [str(flow_run.flow_name).removeprefix("courtcast-"), given.get("split"), given.get("tour")]
    words += [*dict.fromkeys(seasons[:1] + seasons[-1:]), *given.get("models", ())[:3]]
    return "-".join(map(str, filter(None, words))) + ("" if any(words[1:]) else f"-{Path(given['warehouse']).stem}")


@flow(name="courtcast-run", flow_run_name=run_name)
def run(
    warehouse: Path,
    paths: Sequence[Path] = (),
    fetch: bool = False,
    tour: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    allow_removals: bool = False,
    models: Sequence[str] = (),
    all_levels: bool = False,
    seasons: list[int] | None = None,
    cluster: str | None = None,
) -> int | None:
    """Ingest, build, check, backtest and train. Return the backtest's run id, if there was one."""
    chosen, runner, run_id = choose_models(models), FoldRunner(find_cluster(cluster)), None
    paths = [*paths, tasks.fetch()] if fetch else paths
    with drafting(warehouse) as draft:
        tasks.build_and_check(draft, Inputs(paths, tour, date_order, encoding, allow_removals))
        state = tasks.snapshot(draft, all_levels)
        compared, references = _with_references(chosen, [])
        try:
            run_id = run_backtest(
                draft, state, compared, BacktestPlan(seasons=seasons, against=references), runner
            ).run_id
        except NothingToBacktestError as error:
            if seasons is not None:
                raise
            log.info("No backtest. %s", error)
        tasks.train(draft.connection, state, chosen)
        tasks.publish(draft)
    return run_id


@flow(name="courtcast-backtest", flow_run_name=run_name)
def backtest(
    warehouse: Path,
    models: Sequence[str] = (),
    split: str = "yearly",
    window: int | None = None,
    seasons: list[int] | None = None,
    tour: str | None = None,
    all_levels: bool = False,
    pool_tours: bool = False,
    matches: MatchSelection = EVERY_MATCH,
    against: Sequence[str] = (),
    try_features: Sequence[str] = (),
    cluster: str | None = None,
) -> int:
    """Forecast each fold of the split from earlier matches, and score the models. Return the run's id."""
    chosen = choose_models(models or (TRIAL_MODELS if try_features else ()))
    chosen, originals = with_trials(chosen, try_features) if try_features else (chosen, [])
    chosen, references = _with_references(chosen, [*against, *originals])
    plan = BacktestPlan(split, seasons, references, window, matches, pool_tours)
    runner = FoldRunner(find_cluster(cluster))
    with drafting(warehouse) as draft:
        tasks.build_and_check(draft)
        run_id = run_backtest(draft, tasks.snapshot(draft, all_levels, tour), chosen, plan, runner).run_id
        tasks.publish(draft)
    return run_id


@flow(name="courtcast-compare", flow_run_name=run_name)
def compare(
    warehouse: Path,
    feature: str,
    against: str | None = None,
    models: Sequence[str] = (),
    split: str = "yearly",
    window: int | None = None,
    seasons: list[int] | None = None,
    tour: str | None = None,
    all_levels: bool = False,
    pool_tours: bool = False,
    matches: MatchSelection = EVERY_MATCH,
    cluster: str | None = None,
) -> int:
    """Backtest the models with the feature as it is, and as it was. Return the run's id."""
    chosen, plan = choose_models(models or TRIAL_MODELS), BacktestPlan(split, seasons, (), window, matches, pool_tours)
    runner = FoldRunner(find_cluster(cluster))
    with drafting(warehouse) as draft:
        # The version that the edit replaces may have been built, and never used.
        if feature_versions.is_unused(draft.connection) and stage_reached(draft.connection) != "all":
            tasks.snapshot(draft, all_levels, tour)
        tasks.build_and_check(draft)
        state = tasks.snapshot(draft, all_levels, tour)
        run_id = compare_versions(draft.connection, state, feature, against, chosen, plan, runner)
        tasks.publish(draft)
    return run_id


@flow(name="courtcast-subsets", flow_run_name=run_name)
def subsets(
    warehouse: Path,
    features: Sequence[str],
    at_most_one: Sequence[str] = (),
    model: str = "linear_logit",
    split: str = "yearly",
    window: int | None = None,
    seasons: list[int] | None = None,
    tour: str | None = None,
    all_levels: bool = False,
    pool_tours: bool = False,
    matches: MatchSelection = EVERY_MATCH,
    cluster: str | None = None,
) -> pd.DataFrame:
    """Rank the subsets of the features as the model's inputs, on each tour. Nothing is stored."""
    searches = {model: Search(choose_models([model])[model], subsets_of(features, at_most_one))}
    plan, runner = BacktestPlan(split, seasons, (), window, matches, pool_tours), FoldRunner(find_cluster(cluster))
    rankings = []
    with drafting(warehouse) as draft:
        tasks.build_and_check(draft)
        folds = fold_snapshots(draft.connection, tasks.snapshot(draft, all_levels, tour), plan)
        for name in dict.fromkeys(fold.tour for fold in folds):
            found = search_subsets(draft.connection, [fold for fold in folds if fold.tour == name], searches, runner)
            ranking = found[model].ranking().reset_index(names="features")
            rankings.append(ranking.assign(tour=name, matches=len(found[model].forecasts)))
    return pd.concat(rankings)[["tour", "features", "matches", *RANKED_MEASURES, "mean_rank"]]


@flow(name="courtcast-train", flow_run_name=run_name)
def train(warehouse: Path, models: Sequence[str] = (), tour: str | None = None, all_levels: bool = False) -> int:
    """Fit the models on all history, and store them for forecasting. Return the run's id."""
    chosen = choose_models(models)
    with drafting(warehouse) as draft:
        tasks.build_and_check(draft)
        state = tasks.snapshot(draft, all_levels, tour)
        run_id = tasks.train(draft.connection, state, chosen)
        tasks.publish(draft)
    return run_id


def _with_references(models: dict[str, Model], against: list[str]) -> tuple[dict[str, Model], list[str]]:
    """The models with those that they are compared with, and the names of the latter."""
    against = [*against, "market_recalibrated"] if "blend" in models else against
    return models | choose_models([name for name in against if name not in models], or_defaults=False), against
