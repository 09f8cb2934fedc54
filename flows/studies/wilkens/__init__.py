"""Wilkens (2021): five models of whether the favourite wins, and what betting on them returns."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

import pandas as pd

from courtcast.flows.backtests.backtesting import Backtest, BacktestPlan, NothingToBacktestError, fold_snapshots
from courtcast.flows.studies.results import ResultTable
from courtcast.flows.studies.wilkens import betting_tables, design, figures, forecast_tables, windows
from courtcast.flows.studies.workbench import Workbench
from courtcast.modeling.estimators import catalogue
from courtcast.modeling.estimators.catalogue import Model
from courtcast.serving.bets.trials import store_trials, try_strategies
from courtcast.serving.fitting import FoldReader
from courtcast.warehouse import bets, runs
from courtcast.warehouse.errors import CourtcastError

log = logging.getLogger("courtcast")


def tables(workbench: Workbench, learners: Mapping[str, Model] = design.MODELS) -> Iterator[ResultTable]:
    if "best" not in bets.bookmakers(workbench.connection, "closing"):
        raise CourtcastError("This study needs the average and best odds, which tennis-data files supply from 2010.")
    models = {"market": catalogue.MODELS["market"], **learners}
    backtest = workbench.backtest(models, _plan(workbench))
    yield from _forecasting(workbench, models, backtest)
    yield from _betting(workbench, backtest)


def _plan(workbench: Workbench) -> BacktestPlan:
    try:
        fold_snapshots(workbench.connection, workbench.state, design.PLAN)
    except NothingToBacktestError:
        log.warning("OTHER SEASONS: the paper's cannot be forecast from this warehouse, so the latest stand in.")
        return replace(design.PLAN, seasons=None)
    return design.PLAN


def _forecasting(workbench: Workbench, models: Mapping[str, Model], backtest: Backtest) -> Iterator[ResultTable]:
    log.info("Examining each window's models")
    reader = FoldReader(workbench.connection, models.values(), windows.ORIENTING_COLUMNS)
    examined = pd.concat(
        workbench.runner.map(partial(windows.examine, models), reader, backtest.folds), ignore_index=True
    )
    yield from forecast_tables.table_3(examined)
    yield forecast_tables.gaps_to_market(examined)
    yield from forecast_tables.table_4(examined)
    for panel in ("calibration", "prediction"):
        page = workbench.page(f"figure-1-{panel}", f"The favourite's forecast and actual wins: {panel}")
        figures.draw_buckets(examined[examined["kind"] == panel], page)
    page = workbench.page("figure-2-dependence", "Partial dependence of the neural network on the odds")
    figures.draw_dependence_by_window(examined[examined["kind"] == "dependence"], page)


def _betting(workbench: Workbench, backtest: Backtest) -> Iterator[ResultTable]:
    connection = workbench.connection
    strategies = design.BETS.strategies(**design.BETTING_RULES)
    log.info("Trying %d betting strategies", len(strategies))
    forecasts = backtest.predictions.pivot(index="match_id", columns="model", values="p_player1")
    as_quoted = try_strategies(connection, forecasts, strategies)
    at_best = [one for one in strategies if (one.bookmaker, one.staking) == ("best", "flat")]
    takeable = try_strategies(connection, forecasts, [replace(one, prices="takeable") for one in at_best])
    settings = {"study": "wilkens", "forecast_runs": [backtest.run_id]}
    run = runs.start_run(connection, "bets", design.PLAN.split, workbench.state.feature_version, settings)
    store_trials(connection, run.run_id, [*as_quoted, *takeable])

    trials = betting_tables.by_name(as_quoted)
    yield from betting_tables.table_5(trials)
    yield betting_tables.at_takeable_prices(betting_tables.by_name(takeable))
    yield betting_tables.luck(trials)
    page = workbench.page("figure-3-profits", "The strategies that the paper found best")
    figures.draw_profits([trials[name] for name in design.SHOWN_STRATEGIES], page)
