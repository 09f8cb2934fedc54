"""Which covariates forecast best: every subset of them, ranked by several measures at once."""

from collections.abc import Collection, Sequence
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.metrics import MEASURES

MOST_COVARIATES = 12
# Whether more of a measure is better.
RANKED_MEASURES = {"accuracy": True, "likelihood": True, "brier": False}
_SUBSETS_AT_ONCE = 128

Subset = tuple[str, ...]


def subsets_of(covariates: Sequence[str], at_most_one_of: Collection[str] = ()) -> list[Subset]:
    """Smallest first.

    >>> subsets_of(["elo", "age", "age_30"], ["age", "age_30"])
    [('elo',), ('age',), ('age_30',), ('elo', 'age'), ('elo', 'age_30')]
    """
    if not 1 <= len(covariates) <= MOST_COVARIATES:
        raise ModelingError(f"A search takes 1 to {MOST_COVARIATES} features, since each one doubles the subsets.")
    if strangers := [name for name in at_most_one_of if name not in covariates]:
        raise ModelingError(f"{strangers[0]!r} is not among the features to search.")
    return [
        subset
        for size in range(1, len(covariates) + 1)
        for subset in combinations(covariates, size)
        if len(set(subset) & set(at_most_one_of)) <= 1
    ]


def subset_logits(terms: NDArray, won: NDArray, is_used: NDArray) -> NDArray:
    """Maximum-likelihood logits without an intercept, for many subsets at once.

    `terms` is matches by terms. `is_used` and the coefficients are subsets by terms; an unused term's is zero.
    """
    scale = np.sqrt(np.mean(terms**2, axis=0))
    scale[scale == 0] = 1
    scaled = terms / scale
    # With these, one matrix product gives every subset's Hessian.
    first, second = np.triu_indices(terms.shape[1])
    products = scaled[:, first] * scaled[:, second]
    batches = np.split(is_used, range(_SUBSETS_AT_ONCE, len(is_used), _SUBSETS_AT_ONCE))
    return np.asarray(np.vstack([_newton(scaled, products, won, batch) for batch in batches]) / scale)


def _newton(terms: NDArray, products: NDArray, won: NDArray, is_used: NDArray) -> NDArray:
    coefficients = np.zeros(is_used.shape)
    first, second = np.triu_indices(terms.shape[1])
    # Subsets by matches. Nearly all the time goes into these two, so they are worked on in place.
    buffers = np.empty((2, len(is_used), len(terms)))
    outcome = won.astype(float)
    unsettled = np.arange(len(is_used))
    for iteration in range(30):
        used = is_used[unsettled]
        # Every subset starts from zero, where one row stands for all.
        distinct = coefficients[unsettled] if iteration else coefficients[:1]
        chance, scratch = buffers[:, : len(distinct)]
        with np.errstate(over="ignore"):
            np.exp(np.matmul(-distinct, terms.T, out=chance), out=chance)
        np.reciprocal(np.add(chance, 1, out=chance), out=chance)
        gradient = np.subtract(outcome, chance, out=scratch) @ terms * used
        variance = np.multiply(chance, np.subtract(1, chance, out=scratch), out=scratch)
        hessian = np.empty((*used.shape, used.shape[1]))
        hessian[:, first, second] = hessian[:, second, first] = variance @ products
        hessian *= used[:, :, None] & used[:, None, :]
        # The pseudo-inverse leaves alone what the data cannot decide: unused, constant and repeated terms.
        step = (np.linalg.pinv(hessian, 1e-10, hermitian=True) @ gradient[:, :, None])[:, :, 0] * used
        coefficients[unsettled] += step
        unsettled = unsettled[np.abs(step).max(axis=1) >= 1e-7]
        if not len(unsettled):
            break
    return coefficients


def rank_forecasts(won: NDArray, forecasts: pd.DataFrame) -> pd.DataFrame:
    """The measures and the `mean_rank` of each column of `forecasts`, best first."""
    scores = pd.DataFrame(
        {measure: [MEASURES[measure](won, p) for p in forecasts.to_numpy().T] for measure in RANKED_MEASURES},
        forecasts.columns,
    )
    return scores.assign(mean_rank=mean_ranks(scores)).sort_values("mean_rank", kind="stable")


def mean_ranks(scores: pd.DataFrame) -> pd.Series:
    """1 is the best by every measure. Equal scores share the mean of their ranks."""
    ranks = [
        scores[name].round(12).rank(ascending=not is_more_better) for name, is_more_better in RANKED_MEASURES.items()
    ]
    return pd.concat(ranks, axis=1).mean(axis=1)
