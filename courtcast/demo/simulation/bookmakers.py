"""Bookmakers who know the truth imperfectly and charge a margin."""

import numpy as np
from scipy.special import expit, logit

# Errors are in log-odds. The market's error is shared, so averaging the books does not remove it.
MARKET_ERROR = 0.15
OPENING_ERROR = 0.20
OWN_ERROR = 0.04
MARGINS = {"pinnacle": 0.025, "bet365": 0.065, "average": 0.055, "best": 0.01}
OPENING_MARGIN = 0.04
SHORTEST_ODDS = 1.01


def quote_odds(p_winner: np.ndarray, rng: np.random.Generator) -> dict[str, np.ndarray]:
    """Decimal odds of shape (n, 2), the winner first, by bookmaker and for `pinnacle_opening`."""
    count = len(p_winner)
    market = logit(p_winner) + rng.normal(0, MARKET_ERROR, count)
    odds = {
        bookmaker: _prices(market + rng.normal(0, OWN_ERROR, count), margin) for bookmaker, margin in MARGINS.items()
    }
    odds["best"] = np.maximum.reduce(list(odds.values()))
    odds["pinnacle_opening"] = _prices(market + rng.normal(0, OPENING_ERROR, count), OPENING_MARGIN)
    return odds


def _prices(log_odds: np.ndarray, margin: float) -> np.ndarray:
    implied = expit(np.column_stack([log_odds, -log_odds])) + margin / 2
    # Rounding down keeps the margin.
    return np.maximum(np.floor(100 / implied) / 100, SHORTEST_ODDS)
