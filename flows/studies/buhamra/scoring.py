"""The thesis's measures and bets, as results beside its own."""

from functools import partial

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from courtcast.flows.backtests.backtesting import Backtest
from courtcast.flows.studies.buhamra import published
from courtcast.flows.studies.buhamra.design import BENCHMARK, one_unit_at_bet365
from courtcast.flows.studies.results import Result
from courtcast.modeling.betting.luck import best_by_luck
from courtcast.modeling.bootstrap import bootstrap_means
from courtcast.modeling.metrics import MEASURES
from courtcast.modeling.subset_search import RANKED_MEASURES
from courtcast.serving.bets.trials import store_trials, try_strategies
from courtcast.warehouse import bets, runs


def completed_forecasts(backtest: Backtest) -> tuple[NDArray, pd.DataFrame]:
    """Whether player 1 won, and each model's forecast of that, by match id."""
    completed = backtest.predictions[backtest.predictions["is_completed"]]
    forecasts = completed.pivot(index="match_id", columns="model", values="p_player1").dropna()
    won = completed.drop_duplicates("match_id").set_index("match_id")["player1_won"]
    return won.loc[forecasts.index].to_numpy(bool), forecasts


def measured(table: str, won: NDArray, forecasts: pd.DataFrame) -> list[Result]:
    """Each column's three measures and, beside a benchmark, its paired gap in Brier score."""
    figures, per_match = [], []
    for row in forecasts.columns:
        p = forecasts[row].to_numpy()
        hits = np.where(p == 0.5, 0.5, (p > 0.5) == won)
        shares = {"accuracy": hits, "likelihood": np.where(won, p, 1 - p), "brier": (p - won) ** 2}
        for measure in RANKED_MEASURES:
            figures.append((row, measure, MEASURES[measure](won, p), published.figure(table, row, measure)))
            per_match.append(shares[measure])
        if BENCHMARK in forecasts and row != BENCHMARK:
            gaps = shares["brier"] - (forecasts[BENCHMARK].to_numpy() - won) ** 2
            own, benchmark = (published.figure(table, name, "brier") for name in (row, BENCHMARK))
            paper = None if own is None or benchmark is None else own - benchmark
            figures.append((row, "brier_less_benchmark", float(gaps.mean()), paper))
            per_match.append(gaps)
    interval = bootstrap_means(np.column_stack(per_match))
    return [
        Result(*figure, low=float(low), high=float(high))
        for figure, low, high in zip(figures, interval.low, interval.high, strict=True)
    ]


def bet(
    connection: DuckDBPyConnection, table: str, backtest: Backtest, feature_version: str, forecasts: pd.DataFrame
) -> tuple[list[Result], str]:
    """Store each column's bets. Return what they made, and a remark on the best of them."""
    strategies = [one_unit_at_bet365(row) for row in forecasts.columns]
    if not bets.priced_matches(connection, "bet365", "closing").index.isin(forecasts.index).any():
        return [], "No bets: these matches have no Bet365 odds, which tennis-data files supply."
    trials = try_strategies(connection, forecasts, strategies)
    settings = {"study": "buhamra", "forecast_runs": [backtest.run_id]}
    run = runs.start_run(connection, "bets", backtest.folds[0].split, feature_version, settings)
    store_trials(connection, run.run_id, trials)
    results = []
    for row, trial in zip(forecasts.columns, trials, strict=True):
        made = trial.performance
        low, high, paper = made.return_low, made.return_high, partial(published.figure, table, row)
        results += [
            Result(row, "bets", made.bets, paper("bets")),
            Result(row, "profit", made.profit, paper("profit"), low * made.staked, high * made.staked),
            Result(row, "return", made.raw_return, paper("return"), low, high),
        ]
    if (luck := best_by_luck([trial.ledger for trial in trials])) is None:
        return results, ""
    return results, (
        f"The best of {luck.strategies} returns is {luck.best_return:+.1%}. "
        f"By luck alone the best would typically be {luck.lucky_return:+.1%} (p = {luck.p_value:.2f})."
    )
