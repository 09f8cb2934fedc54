"""The jobs that write to the warehouse. Each works on a draft, and publishes it only if every step passed."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pandas as pd

from flows.backtests.backtesting import BacktestPlan, NothingToBacktestError, backtest, fold_snapshots
from flows.backtests.cluster import find_cluster
from flows.backtests.folds import FoldRunner
from flows.backtests.subset_searching import Search, search_subsets
from flows.builds.building import Inputs, build, ensure_built, load_files, require_results
from flows.builds.dbt_build import running_dbt
from flows.models.model_choice import TRIAL_MODELS, choose_models, with_trials
from flows.models.training import train
from flows.prefect_server import prefect_server
from modeling.estimators.catalogue import Model
from modeling.subset_search import RANKED_MEASURES, Subset
from warehouse import feature_states
from warehouse.feature_states import State
from warehouse.publishing import Draft, drafting

log = logging.getLogger("courtcast")


@dataclass(frozen=True)
class Selection:
    """Which models, on which matches. No names means the default models."""

    models: Sequence[str] = ()
    tour: str | None = None
    all_levels: bool = False
    # Each model that learns is also run with these added.
    trial_features: Sequence[str] = ()


def run_job(
    warehouse: Path, inputs: Inputs, selection: Selection, plan: BacktestPlan, cluster: str | None = None
) -> int | None:
    """Ingest, build, check, backtest and train. Return the backtest's run id, if there was one."""
    models = choose_models(selection.models)
    with drafting(warehouse) as draft, fold_runner(draft, cluster) as wait_for_runner:
        with running_dbt(draft) as dbt:
            dbt.start()
            build(dbt, load_files(draft, inputs) if inputs.paths else None)
        state = _state(draft, selection)
        run_id = None
        try:
            run_id = _backtest(draft, state, models, plan, wait_for_runner)
        except NothingToBacktestError as error:
            if plan.seasons is not None:
                raise
            log.info("No backtest. %s", error)
        train(draft.connection, state, models)
        draft.publish()
    return run_id


def backtest_job(warehouse: Path, selection: Selection, plan: BacktestPlan, cluster: str | None = None) -> int:
    models = choose_models(selection.models or (TRIAL_MODELS if selection.trial_features else ()))
    if selection.trial_features:
        models, originals = with_trials(models, selection.trial_features)
        plan = replace(plan, against=[*plan.against, *originals])
    models |= _references(models, plan)
    with drafting(warehouse) as draft:
        require_results(draft)
        with fold_runner(draft, cluster) as wait_for_runner:
            state = audited_state(draft, selection)
            run_id = _backtest(draft, state, models, plan, wait_for_runner)
        draft.publish()
    return run_id


def subsets_job(
    warehouse: Path, selection: Selection, plan: BacktestPlan, subsets: Sequence[Subset], cluster: str | None = None
) -> pd.DataFrame:
    """Rank the subsets as the features of the selection's one model, on each tour. Nothing is stored."""
    [(name, model)] = choose_models(selection.models).items()
    searches = {name: Search(model, subsets)}
    with drafting(warehouse) as draft:
        require_results(draft)
        with fold_runner(draft, cluster) as wait_for_runner:
            folds = fold_snapshots(draft.connection, audited_state(draft, selection), plan)
            runner = wait_for_runner()
            rankings = []
            for tour in dict.fromkeys(fold.tour for fold in folds):
                of_tour = [fold for fold in folds if fold.tour == tour]
                found = search_subsets(draft.connection, of_tour, searches, runner)[name]
                ranking = found.ranking().reset_index(names="features")
                rankings.append(ranking.assign(tour=tour, matches=len(found.forecasts)))
    return pd.concat(rankings)[["tour", "features", "matches", *RANKED_MEASURES, "mean_rank"]]


def train_job(warehouse: Path, selection: Selection) -> int:
    models = choose_models(selection.models)
    with drafting(warehouse) as draft:
        run_id = train(draft.connection, audited_state(draft, selection), models)
        draft.publish()
    return run_id


def audited_state(draft: Draft, selection: Selection) -> State:
    ensure_built(draft)
    return _state(draft, selection)


def _state(draft: Draft, selection: Selection) -> State:
    log.info("Taking a snapshot of the features")
    wanted = feature_states.scopes(draft.connection, selection.all_levels, selection.tour)
    return feature_states.take_state(draft.connection, wanted)


@contextmanager
def fold_runner(draft: Draft, cluster_address: str | None = None) -> Iterator[Callable[[], FoldRunner]]:
    """Yield a function that waits for Prefect's server. A cluster is checked first, before any long step."""
    cluster = find_cluster(cluster_address) if cluster_address else None
    with prefect_server(draft.work_folder / "prefect") as wait_for_server:
        if cluster:
            cluster.require_prefect(wait_for_server())

        def wait_for_runner() -> FoldRunner:
            from flows.backtests.fold_flow import run_folds

            return partial(run_folds, wait_for_server(), cluster)

        yield wait_for_runner


def _references(models: dict[str, Model], plan: BacktestPlan) -> dict[str, Model]:
    return choose_models([name for name in plan.against if name not in models], or_defaults=False)


def _backtest(
    draft: Draft, state: State, models: dict[str, Model], plan: BacktestPlan, wait_for_runner: Callable[[], FoldRunner]
) -> int:
    if "blend" in models:
        plan = replace(plan, against=[*plan.against, "market_recalibrated"])
    runner = wait_for_runner()
    return backtest(draft.connection, state, models | _references(models, plan), plan, runner).run_id
