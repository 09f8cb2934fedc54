"""The terms of a logit: features, and products of them, written `a*b`.

Every term changes sign when the players are exchanged. A product with a `_diff` is that difference times the
other factors, where a pair counts as its sum. Any other is each player's own product, player 1's less player 2's.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.errors import ModelingError


def factors_of(terms: Sequence[str]) -> list[str]:
    return [factor for term in terms for factor in term.split("*")]


def term_values(features: pd.DataFrame, terms: Sequence[str]) -> NDArray:
    """Shape (matches, terms). A term with a missing factor is zero, which favours nobody."""
    columns = {name: values.to_numpy() for name, values in features.items()}

    def product(factors: list[str], *sides: int) -> NDArray:
        total = np.ones(len(features))
        for factor in factors:
            total *= columns[factor] if factor in columns else sum(columns[f"player{side}_{factor}"] for side in sides)
        return total

    values = np.empty((len(terms), len(features)))
    for index, term in enumerate(terms):
        factors = term.split("*")
        is_opposed = any(factor.endswith("_diff") for factor in factors)
        values[index] = product(factors, 1, 2) if is_opposed else product(factors, 1) - product(factors, 2)
    values[np.isnan(values)] = 0
    return values.T


def logit_probability(features: pd.DataFrame, terms: Sequence[str], coefficients: NDArray) -> NDArray:
    with np.errstate(over="ignore"):
        return np.asarray(1 / (1 + np.exp(-(term_values(features, terms) @ coefficients))))


def scaled_terms(features: pd.DataFrame, terms: Sequence[str]) -> tuple[NDArray, NDArray]:
    """The terms divided by their root mean squares, and those. Centring would favour one side."""
    require_a_difference(features, terms)
    values = term_values(features, terms)
    scale = np.sqrt(np.mean(values**2, axis=0))
    scale[scale == 0] = 1
    return values / scale, scale


def require_a_difference(features: pd.DataFrame, terms: Sequence[str]) -> None:
    if not any(factor.endswith("_diff") or f"player1_{factor}" in features for factor in factors_of(terms)):
        raise ModelingError(f"None of {', '.join(terms)} differs between the players.")
