"""The share of points that the server should win in a matchup, averaged over both players."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# Least squares, by `benchmarks/points.py`. A player's feature enters as the two players' mean.
INTERCEPT = 0.6132
WEIGHTS = {
    "is_wta": -0.0547,
    "is_clay": -0.0167,
    "is_grass": 0.02,
    "serve_style": 0.9048,
    "court_speed": 0.9212,
}
# The mean style at tour level, which stands in when neither player has serve counts.
MENS_STYLE, WOMENS_STYLE = 0.0267, 0.0052
LOWEST_LEVEL, HIGHEST_LEVEL = 0.4, 0.8


def level_terms(features: pd.DataFrame) -> NDArray:
    """Shape (matches, weights)."""

    def term(name: str) -> NDArray:
        columns = [name] if name in features else [f"player1_{name}", f"player2_{name}"]
        return np.asarray(features[columns].to_numpy(np.float64).mean(axis=1))

    terms = {name: term(name) for name in WEIGHTS}
    usual_style = np.where(terms["is_wta"], WOMENS_STYLE, MENS_STYLE)
    terms["serve_style"] = np.where(terms["serve_style"] == 0, usual_style, terms["serve_style"])
    return np.column_stack(list(terms.values()))


def serve_level(features: pd.DataFrame) -> NDArray:
    return np.clip(INTERCEPT + level_terms(features) @ list(WEIGHTS.values()), LOWEST_LEVEL, HIGHEST_LEVEL)
