"""An additive logit of P-splines, whose smoothness is chosen from the data."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.interpolate import BSpline
from scipy.special import expit, ndtri

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.estimators.base import MatchClassifier, Training
from courtcast.modeling.estimators.terms import require_a_difference, term_values

_PENALTY_RANGE = (1e-3, 1e8)
_GRID_POINTS = 101


class SplineLogit(MatchClassifier):
    """Each term's effect is a cubic spline that is odd, as exchanging the players demands.

    A term has two penalties: on the second differences of its coefficients, and on the straight line that those
    leave free, so that a useless term shrinks to nothing. Both maximise the working model's restricted likelihood.
    Beyond the largest difference seen in training, an effect stays level.
    """

    def __init__(self, features: Sequence[str], basis_size: int = 8, max_matches: int = 50_000) -> None:
        self.features = features
        self.basis_size = basis_size
        self.max_matches = max_matches

    def _fit(self, training: Training) -> None:
        if self.basis_size < 2:
            raise ModelingError("A spline's basis_size is at least 2.")
        recent = training.latest(self.max_matches)
        require_a_difference(recent.features, self.features)
        terms = term_values(recent.features, self.features)
        self.reach_ = np.abs(terms).max(axis=0)
        # A yes-or-no feature differs by -1, 0 or 1, which says nothing of a curve in between.
        self.is_straight_ = ((terms == 0) | (np.abs(terms) == self.reach_)).all(axis=0)
        is_curved = np.arange(self.basis_size) > 0
        groups = (2 * np.arange(terms.shape[1])[:, None] + is_curved).ravel()
        self.weights_, self.covariance_, freedom = _smoothed_logit(self._design(terms), recent.player1_won, groups)
        self.degrees_of_freedom_ = freedom.reshape(-1, self.basis_size).sum(axis=1)

    def effects(self) -> pd.DataFrame:
        """Each term's log-odds along its range, with a pointwise 95% Bayesian band."""
        curves = []
        for index, term in enumerate(self.features):
            own = slice(index * self.basis_size, (index + 1) * self.basis_size)
            values = np.linspace(-1, 1, _GRID_POINTS) * self.reach_[index]
            basis = self._basis(values, index)
            effect = basis @ self.weights_[own]
            margin = ndtri(0.975) * np.sqrt(np.abs(np.sum(basis @ self.covariance_[own, own] * basis, axis=1)))
            curve = {"term": term, "value": values, "effect": effect, "lower": effect - margin}
            curves.append(pd.DataFrame(curve).assign(upper=effect + margin, edf=self.degrees_of_freedom_[index]))
        return pd.concat(curves, ignore_index=True)

    def _probability(self, features: pd.DataFrame) -> NDArray:
        return expit(self._design(term_values(features, self.features)) @ self.weights_)

    def _design(self, terms: NDArray) -> NDArray:
        return np.hstack([self._basis(values, index) for index, values in enumerate(terms.T)])

    def _basis(self, values: NDArray, index: int) -> NDArray:
        basis: NDArray = _odd_splines(self.basis_size)(np.clip(values / (self.reach_[index] or 1), -1, 1))
        if self.is_straight_[index]:
            basis[:, 1:] = 0
        return basis


@cache
def _odd_splines(size: int) -> BSpline:
    """A basis on [-1, 1]: the straight line, then curves scaled so that the difference penalty is a ridge."""
    step = 2 / (2 * size - 3)
    knots = -1 + step * np.arange(-3, 2 * size + 1)
    odd = np.vstack([-np.eye(size)[::-1], np.eye(size)])
    differences = np.diff(odd, 2, axis=0)
    roughness, shapes = np.linalg.eigh(differences.T @ differences)
    roughness[0] = 1
    return BSpline(knots, odd @ shapes / np.sqrt(roughness), 3)


def _smoothed_logit(design: NDArray, won: NDArray, groups: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """Coefficients, their covariance and their degrees of freedom, under one learned ridge for each group.

    Newton steps alternate with Fellner-Schall updates, which work on the small cross-products alone.
    """
    penalties = np.ones(groups.max() + 1)
    log_odds = np.zeros(len(design))
    for _ in range(40):
        chance = expit(log_odds)
        variance = chance * (1 - chance)
        rooted = design * np.sqrt(variance)[:, None]
        information, target = rooted.T @ rooted, (variance * log_odds + won - chance) @ design
        for _ in range(15):
            covariance = np.linalg.inv(information + np.diag(penalties[groups]))
            weights = covariance @ target
            freedom = np.sum(covariance * information, axis=1)
            penalties = np.clip(
                (np.bincount(groups, freedom) + 1e-12) / (np.bincount(groups, weights**2) + 1e-20), *_PENALTY_RANGE
            )
        log_odds = design @ weights
        if np.abs(expit(log_odds) - chance).max() < 3e-4:
            break
    return weights, covariance, freedom
