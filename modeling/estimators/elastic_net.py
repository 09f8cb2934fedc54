"""A logit with LASSO and ridge penalties, chosen by cross-validation."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from courtcast.modeling.estimators.base import Logit, Training
from courtcast.modeling.estimators.inner_folds import match_folds
from courtcast.modeling.estimators.terms import scaled_terms

# The path ends once this many ever weaker penalties have failed to improve on the best.
_PATIENCE = 3
_PENALTY_STEP = 0.6
_LONGEST_PATH = 16


class ElasticNetLogit(Logit):
    """Minimises mean log-loss + penalty * (l1_ratio * |b| + (1 - l1_ratio) * b^2 / 2), on terms of unit scale.

    Each ratio's path starts at the penalty that keeps every term out. The least cross-validated deviance wins.
    """

    def __init__(
        self,
        features: Sequence[str],
        l1_ratios: Sequence[float] = (0.2, 0.8),
        inner_folds: int = 5,
        max_matches: int = 20_000,
    ) -> None:
        self.features = features
        self.l1_ratios = l1_ratios
        self.inner_folds = inner_folds
        self.max_matches = max_matches

    def _fit(self, training: Training) -> None:
        recent = training.latest(self.max_matches)
        self._fit_path(*scaled_terms(recent.features, self.features), recent.player1_won, self.l1_ratios)

    def _fit_path(self, design: Any, scale: NDArray, won: NDArray, l1_ratios: Sequence[float]) -> None:
        paths = {ratio: _validated_path(design, won, ratio, self.inner_folds) for ratio in l1_ratios}
        self.l1_ratio_ = min(paths, key=lambda ratio: paths[ratio][2].mean(axis=1).min())
        self.penalties_, self.path_, self.deviances_ = paths[self.l1_ratio_]
        best = self.deviances_.mean(axis=1).argmin()
        self.penalty_ = float(self.penalties_[best])
        self.coef_ = self.path_[best] / scale

    def paths(self) -> pd.DataFrame:
        """Each term's standardised coefficient at each penalty, for the terms that ever enter."""
        wide = pd.DataFrame(self.path_, pd.Index(self.penalties_, name="penalty"), self._term_names())
        entered = wide.loc[:, wide.any().to_numpy()]
        index = pd.MultiIndex.from_product([entered.columns, entered.index], names=["term", "penalty"])
        return pd.DataFrame({"coefficient": entered.to_numpy().T.ravel()}, index).reset_index()

    def validation_curve(self) -> pd.DataFrame:
        """The inner folds' mean deviance per match, and its standard error, at each penalty."""
        folds = pd.DataFrame(self.deviances_)
        curve = {"penalty": self.penalties_, "deviance": folds.mean(axis=1), "std_error": folds.sem(axis=1)}
        return pd.DataFrame(curve).assign(is_chosen=self.penalties_ == self.penalty_)


def _validated_path(design: Any, won: NDArray, l1_ratio: float, fold_count: int) -> tuple[NDArray, NDArray, NDArray]:
    """Penalties, with the coefficients from all the matches and each fold's deviance at every one."""
    # Without an intercept either side of a match is the same evidence. Alternating keeps both classes in each fold.
    label = np.arange(len(won)) % 2 == 0
    design = sparse.diags_array(np.where(won == label, 1.0, -1.0)) @ design
    strongest = max(np.abs(design.T @ (label - 0.5)).max() / len(won), 1e-6) / max(l1_ratio, 0.05)
    penalties = strongest * _PENALTY_STEP ** np.arange(_LONGEST_PATH)
    solver = "liblinear" if l1_ratio == 1 else "saga"
    folds = [*match_folds(len(won), fold_count), (np.arange(len(won)), np.arange(0))]
    regressions = [
        LogisticRegression(
            l1_ratio=l1_ratio, fit_intercept=False, solver=solver, tol=1e-3, warm_start=True, random_state=0
        )
        for _ in folds
    ]
    path, deviances = [], []
    for penalty in penalties:
        for regression, (learned, _) in zip(regressions, folds, strict=True):
            with warnings.catch_warnings():
                # The next penalty starts from here, and the folds judge the result either way.
                warnings.simplefilter("ignore", ConvergenceWarning)
                regression.set_params(C=1 / (penalty * len(learned))).fit(design[learned], label[learned])
        path.append(regressions[-1].coef_[0].copy())
        deviances.append(
            [
                2 * np.logaddexp(0, np.where(label[scored], -1, 1) * (design[scored] @ regression.coef_[0])).mean()
                for regression, (_, scored) in zip(regressions[:-1], folds[:-1], strict=True)
            ]
        )
        if len(path) - np.mean(deviances, axis=1).argmin() > _PATIENCE:
            break
    return penalties[: len(path)], np.array(path), np.array(deviances)
