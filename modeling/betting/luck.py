"""How good the best of many strategies would look if none knew more than the market.

The results are drawn again and again from the market's fair probabilities, with the bets and stakes as they were.
All strategies meet the same drawn results, so those that make the same bets count as one try.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from courtcast.modeling.betting.ledger import Ledger

_DRAWS_AT_ONCE = 100


@dataclass(frozen=True)
class Luck:
    strategies: int
    # The position of the ledger with the highest return, and that return.
    best: int
    best_return: float
    # The best return by luck: its median, its 95th percentile, and how often it reaches `best_return`.
    lucky_return: float
    lucky_return_high: float
    p_value: float
    # Strategies with few bets win on return. This one is the most standard deviations above the market's expectation.
    strongest: int
    strongest_p_value: float


def best_by_luck(ledgers: Sequence[Ledger], draws: int = 2000, seed: int = 0) -> Luck | None:
    """None unless at least two strategies settled a bet."""
    settled = {position: bets for position, ledger in enumerate(ledgers) if len(bets := ledger.settled)}
    if len(settled) < 2:
        return None
    positions = list(settled)
    bets = pd.concat(settled.values())
    strategy = np.repeat(np.arange(len(settled)), [len(of_one) for of_one in settled.values()])
    match = pd.factorize(bets.index)[0]
    is_first = bets["player"].to_numpy() == 1
    # Without a consensus, the price itself is the market.
    chance = bets["market_probability"].fillna(1 / bets["odds"]).to_numpy()
    first_chance = np.bincount(match, np.where(is_first, chance, 1 - chance)) / np.bincount(match)

    staked = np.bincount(strategy, bets["stake"])
    payout = (bets["stake"] * bets["odds"]).to_numpy() / staked[strategy]
    # A return is what it would be if every player 2 won, plus a swing for each player 1 who did.
    base = np.bincount(strategy, payout * ~is_first) - 1
    swings = sparse.csr_array((np.where(is_first, payout, -payout), (strategy, match)))
    expected = base + swings @ first_chance
    spread = np.sqrt(swings.power(2) @ (first_chance * (1 - first_chance)))

    generator = np.random.default_rng(seed)
    batches = np.diff([*range(0, draws, _DRAWS_AT_ONCE), draws])
    lucky = base + np.vstack(
        [(swings @ (generator.random((len(first_chance), size)) < first_chance[:, None])).T for size in batches]
    )
    actual = np.bincount(strategy, bets["profit"]) / staked
    surprise = (actual - expected) / spread
    median, high = np.quantile(lucky.max(axis=1), [0.5, 0.95])
    return Luck(
        len(settled),
        positions[actual.argmax()],
        float(actual.max()),
        float(median),
        float(high),
        _p_value(lucky, actual),
        positions[surprise.argmax()],
        _p_value((lucky - expected) / spread, surprise),
    )


def _p_value(lucky: NDArray, actual: NDArray) -> float:
    """What happened counts as one more draw, so that the answer is never zero."""
    return float((1 + np.sum(lucky.max(axis=1) >= actual.max() - 1e-9)) / (1 + len(lucky)))
