"""Which matches a strategy bets on, and on whom. It sees prices, ranks and forecasts, and no result."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.betting.prices import offered_odds
from courtcast.modeling.betting.strategy import CARD, Strategy

# So that an edge of exactly the threshold is not lost to rounding.
_ROUNDING = 1e-12


def select(matches: pd.DataFrame, forecasts: pd.DataFrame, strategy: Strategy) -> tuple[pd.DataFrame, int]:
    """At most one bet a match (`player`, `odds`, `probability`), and the number of matches that were on offer."""
    odds = offered_odds(matches, "quoted" if strategy.quote == CARD else strategy.prices)
    first = forecasts.reindex(matches.index)[list(strategy.models)].to_numpy(np.float64)
    is_open = _is_on_side(matches, odds, strategy) & ~np.isnan(odds) & ~np.isnan(first).any(axis=1, keepdims=True)
    probability = _agreed_probability(first, odds, strategy) if strategy.models else np.ones_like(odds)
    edge = np.where(is_open & ~np.isnan(probability), probability * odds - 1, -np.inf)
    # Equal edges on both sides give no reason to prefer either.
    rows = np.flatnonzero(edge[:, 0] != edge[:, 1])
    backed = edge[rows].argmax(axis=1)
    bets = {"player": backed + 1, "odds": odds[rows, backed], "probability": probability[rows, backed]}
    return pd.DataFrame(bets, index=matches.index[rows]), int(is_open.any(axis=1).sum())


def _agreed_probability(first: NDArray, odds: NDArray, strategy: Strategy) -> NDArray:
    """For each side, the mean forecast of the models that find an edge there; NaN if too few do."""
    chances, offered = np.stack([first, 1 - first], axis=1), odds[:, :, None]
    with np.errstate(divide="ignore", invalid="ignore"):
        edge, gap = chances * offered - 1, offered - 1 / chances
        votes = edge >= max(strategy.min_edge - _ROUNDING, _ROUNDING)
        votes &= gap >= strategy.min_odds_gap - _ROUNDING
        count = votes.sum(axis=2)
        return np.where(count >= strategy.agreeing, (chances * votes).sum(axis=2) / count, np.nan)


def _is_on_side(matches: pd.DataFrame, odds: NDArray, strategy: Strategy) -> NDArray:
    """Level players have no favourite, and any ranked player is ahead of an unranked one."""
    if strategy.side == "either":
        return np.ones(odds.shape, bool)
    standing = odds
    if strategy.favourite_by == "rank":
        standing = matches[["player1_rank", "player2_rank"]].astype(float).fillna(np.inf).to_numpy()
    is_favourite = standing < standing[:, ::-1]
    return is_favourite if strategy.side == "favourite" else is_favourite[:, ::-1]
