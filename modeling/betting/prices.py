"""From the odds in a file to odds that a bettor could have had. No rule here looks at a result."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# No bookmaker knowingly offers this much above the market's fair odds, and mistakes are cancelled.
LARGEST_PREMIUM = 0.15


def offered_odds(matches: pd.DataFrame, prices: str) -> NDArray:
    """Shape (matches, 2), with NaN in both columns where a match has no usable pair."""
    odds = matches[["player1_odds", "player2_odds"]].to_numpy(np.float64, na_value=np.nan, copy=True)
    odds[~(np.isfinite(odds) & (odds > 1)).all(axis=1)] = np.nan
    if prices == "quoted":
        return odds
    if "consensus_player1" in matches:
        consensus = matches["consensus_player1"].to_numpy(np.float64, na_value=np.nan)
        odds[(odds * np.column_stack([consensus, 1 - consensus]) > 1 + LARGEST_PREMIUM).any(axis=1)] = np.nan
    # Two best prices that guarantee a profit were seldom on offer together: shorten both until they do not.
    odds *= np.minimum((1 / odds).sum(axis=1, keepdims=True), 1)
    return odds
