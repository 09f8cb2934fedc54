"""How much to stake."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.betting.strategy import Strategy


def stakes(bets: pd.DataFrame, strategy: Strategy) -> tuple[NDArray, NDArray]:
    """Each bet's stake, and the bankroll on its morning.

    `bets` is in order of `period` (between resets of the bankroll) and `match_date`, and has `odds`, `probability`
    and `unit_profit`. A result reaches only later days' stakes.
    """
    odds, probability, unit_profit = (
        bets[name].to_numpy(np.float64) for name in ("odds", "probability", "unit_profit")
    )
    day = bets.groupby(["period", "match_date"], sort=False).ngroup().to_numpy()
    period = bets["period"].to_numpy()[np.unique(day, return_index=True)[1]]
    if strategy.staking in ("proportional", "kelly"):
        share = _bankroll_shares(odds, probability, strategy)
        # A day cannot stake more than there is.
        share = share / np.maximum(np.bincount(day, share), 1)[day]
        growth = pd.Series(np.maximum(1 + np.bincount(day, share * unit_profit), 0))
        morning = strategy.bankroll * growth.groupby(period).shift(fill_value=1).groupby(period).cumprod().to_numpy()
        return share * morning[day], morning[day]
    stake = _amounts(odds, probability, strategy.staking)
    profit = pd.Series(np.bincount(day, stake * unit_profit), dtype=float)
    morning = strategy.bankroll + profit.groupby(period).shift(fill_value=0).groupby(period).cumsum().to_numpy()
    return stake, morning[day]


def kelly_shares(odds: NDArray, probability: NDArray, fraction: float, cap: float) -> NDArray:
    """Of the bankroll. Where a bet can be a push, `probability` is its chance of winning if it is not."""
    return np.clip(fraction * (probability * odds - 1) / (odds - 1), 0, cap)


def _bankroll_shares(odds: NDArray, probability: NDArray, strategy: Strategy) -> NDArray:
    if strategy.staking == "proportional":
        return np.full(len(odds), strategy.bankroll_share)
    return kelly_shares(odds, probability, strategy.kelly_fraction, strategy.bankroll_share)


def _amounts(odds: NDArray, probability: NDArray, staking: str) -> NDArray:
    """These rules ignore the bankroll, as if there were always enough."""
    if staking == "fixed-return":
        return 1 / odds
    if staking == "variance":
        # Rue and Salvesen's stake, which has no limit as the forecast nears certainty.
        return 1 / (2 * odds * np.maximum(1 - probability, 1e-4))
    return np.ones(len(odds))
