"""The plain maximum-likelihood logit, with standard errors."""

import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.estimators.base import Logit, Training
from courtcast.modeling.estimators.terms import scaled_terms

_STATISTICS = ["std_error", "z", "p_value", "lower", "upper"]


class LinearLogit(Logit):
    """No intercept and no penalty. A term that repeats earlier ones, or never differs, gets no weight."""

    def __init__(self, features: Sequence[str], max_matches: int = 50_000) -> None:
        self.features = features
        self.max_matches = max_matches

    def _fit(self, training: Training) -> None:
        # Imported here, since forecasting with a stored model does not need it.
        from statsmodels.genmod.families import Binomial
        from statsmodels.genmod.generalized_linear_model import GLM
        from statsmodels.tools.sm_exceptions import PerfectSeparationWarning

        recent = training.latest(self.max_matches)
        terms, scale = scaled_terms(recent.features, self.features)
        self.coef_ = np.zeros(len(scale))
        self.statistics_ = np.full((len(scale), len(_STATISTICS)), np.nan)
        if not (kept := _independent_columns(terms)):
            return
        with warnings.catch_warnings(), np.errstate(over="ignore"):
            # A handful of matches can be told apart perfectly, which the standard errors then show.
            warnings.simplefilter("ignore", PerfectSeparationWarning)
            result = GLM(recent.player1_won.astype(float), terms[:, kept], Binomial()).fit()
        self.coef_[kept] = result.params / scale[kept]
        self.statistics_[kept] = np.column_stack(
            [result.bse / scale[kept], result.tvalues, result.pvalues, result.conf_int() / scale[kept, None]]
        )

    def coefficient_table(self) -> pd.DataFrame:
        """Log-odds per unit of difference, with Wald tests and 95% intervals."""
        return super().coefficient_table().join(pd.DataFrame(self.statistics_, columns=_STATISTICS))


def _independent_columns(terms: NDArray) -> list[int]:
    products = terms.T @ terms / len(terms)
    kept: list[int] = []
    for column in range(terms.shape[1]):
        trial = [*kept, column]
        # Features are stored in single precision, so a repeated term is equal only to that precision.
        if np.linalg.matrix_rank(products[np.ix_(trial, trial)], tol=1e-9, hermitian=True) == len(trial):
            kept = trial
    return kept
