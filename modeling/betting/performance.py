"""What a strategy's bets returned, and how sure that figure is."""

from dataclasses import dataclass
from math import nan

import numpy as np
import pandas as pd

from courtcast.modeling.betting.ledger import Ledger

# A bootstrap of fewer days than this would claim a precision that it does not have.
FEWEST_DAYS = 10


@dataclass(frozen=True)
class Performance:
    """Void bets count in `bets` and `void_bets` only. A return is profit over stakes; intervals are 95%."""

    matches: int
    bets: int
    void_bets: int
    won_bets: int = 0
    staked: float = 0.0
    profit: float = 0.0
    raw_return: float = nan
    return_low: float = nan
    return_high: float = nan
    risk_adjusted_return: float = nan
    drawdown: float = 0.0
    closing_line_value: float = nan
    closing_line_low: float = nan
    closing_line_high: float = nan


def performance(ledger: Ledger, resamples: int = 1000) -> Performance:
    return performance_of(ledger.settled, ledger.matches_offered, len(ledger.bets), resamples)


def performance_of(bets: pd.DataFrame, matches: int, placed: int, resamples: int = 1000) -> Performance:
    """`bets` are those that were won or lost, of all that were `placed`."""
    counts = matches, placed, placed - len(bets)
    if bets.empty:
        return Performance(*counts)
    days = bets.groupby("match_date")[["profit", "stake"]].sum()
    staked, profit = float(days["stake"].sum()), float(days["profit"].sum())
    # Failing a bootstrap, all that is known is that the bets could all have lost, or all have won.
    low, high = _ratio_interval(days, resamples) or (-1.0, float(bets["stake"] @ bets["odds"] / staked - 1))
    volatility = float((bets["profit"] / bets["stake"]).std())
    return Performance(
        *counts,
        int((bets["outcome"] == "won").sum()),
        staked,
        profit,
        profit / staked,
        low,
        high,
        profit / staked / volatility if volatility > 1e-12 else nan,
        _drawdown(days["profit"]),
        *_closing_line(bets, resamples),
    )


def _drawdown(daily_profit: pd.Series) -> float:
    """The deepest fall of the running profit from an earlier day's close, or from the start."""
    running = np.concatenate([[0], daily_profit.cumsum()])
    return float((np.maximum.accumulate(running) - running).max())


def _closing_line(bets: pd.DataFrame, resamples: int) -> tuple[float, float, float]:
    known = bets.dropna(subset="closing_line_value")
    if known.empty:
        return nan, nan, nan
    days = known.groupby("match_date")["closing_line_value"].agg(["sum", "count"])
    return float(known["closing_line_value"].mean()), *(_ratio_interval(days, resamples) or (nan, nan))


def _ratio_interval(days: pd.DataFrame, resamples: int) -> tuple[float, float] | None:
    """For the first column's total over the second's. Whole days are resampled, since their bets share a bankroll."""
    if len(days) < FEWEST_DAYS:
        return None
    drawn = np.random.default_rng(0).integers(len(days), size=(resamples, len(days)))
    numerators, denominators = (days[column].to_numpy(np.float64)[drawn].sum(axis=1) for column in days.columns)
    low, high = np.quantile(numerators / denominators, [0.025, 0.975])
    return float(low), float(high)
