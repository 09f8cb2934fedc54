"""A logit that starts from a forecast and learns corrections to it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from courtcast.modeling.estimators.base import Logit, Training
from courtcast.modeling.estimators.terms import term_values

# An anchor's weight moves freely once there are a few thousand matches.
ANCHOR_PENALTY = 30.0


class AnchoredLogit(Logit):
    """The first `anchors` of the terms in `features` are forecasts in log-odds; the rest are corrections.

    A ridge `penalty` pulls the first forecast's weight to one and all others to zero, so with few matches the
    model is that forecast. A match counts half after `half_life` years, and `other_tour_weight` if it is of the
    other tour. Last, if `scale_half_life` is set, the log-odds are rescaled on the tour's own latest matches,
    because how predictable a tour is changes faster than what predicts it.

    >>> X = pd.DataFrame({"log_odds_diff": [1.0, -1.0]})
    >>> AnchoredLogit(["log_odds_diff"]).fit(X, [True, False]).predict_proba(X)[:, 1].round(2).tolist()
    [0.74, 0.26]
    """

    learns_from_other_tour = True

    def __init__(
        self,
        features: Sequence[str],
        anchors: int = 1,
        penalty: float = 400.0,
        half_life: float = 4.0,
        other_tour_weight: float = 0.5,
        scale_half_life: float | None = 1.0,
        max_matches: int = 80_000,
    ) -> None:
        self.features = features
        self.anchors = anchors
        self.penalty = penalty
        self.half_life = half_life
        self.other_tour_weight = other_tour_weight
        self.scale_half_life = scale_half_life
        self.max_matches = max_matches

    def _fit(self, training: Training) -> None:
        training = training.latest(self.max_matches)
        terms = term_values(training.features, self.features)
        weights = 0.5 ** (training.years_ago / self.half_life) * np.where(
            training.is_own_tour, 1, self.other_tour_weight
        )
        is_anchor = np.arange(terms.shape[1]) < self.anchors
        # A correction's penalty is on its effect in typical matches, whatever its unit.
        spread = np.einsum("ij,ij->j", terms, terms) / len(terms)
        penalties = np.where(is_anchor, ANCHOR_PENALTY, self.penalty * np.where(spread > 0, spread, 1))
        self.coef_ = _penalised_logit(terms, training.player1_won, weights, penalties)
        if self.scale_half_life is not None:
            weights = 0.5 ** (training.years_ago / self.scale_half_life) * training.is_own_tour
            log_odds = terms @ self.coef_[:, None]
            self.coef_ *= _penalised_logit(log_odds, training.player1_won, weights, np.array([ANCHOR_PENALTY]))


def _penalised_logit(terms: NDArray, won: NDArray, weights: NDArray, penalties: NDArray) -> NDArray:
    """Newton's method, since scikit-learn's ridge can only pull towards zero."""
    prior = np.eye(terms.shape[1])[0]
    sign = np.where(won, 1, -1)
    # As large as the terms, so it is allocated once.
    rooted = np.empty_like(terms)

    def evaluate(coefficients: NDArray) -> tuple[float, NDArray]:
        log_odds = terms @ coefficients
        loss = weights @ np.logaddexp(0, -sign * log_odds) + penalties @ (coefficients - prior) ** 2 / 2
        return float(loss), log_odds

    coefficients = prior
    current, log_odds = evaluate(prior)
    for _ in range(50):
        chance = expit(log_odds)
        gradient = (weights * (won - chance)) @ terms - penalties * (coefficients - prior)
        np.multiply(terms, np.sqrt(weights * chance * (1 - chance))[:, None], out=rooted)
        step = np.linalg.solve(rooted.T @ rooted + np.diag(penalties), gradient)
        if gradient @ step < 1e-3:
            return np.asarray(coefficients + step)
        while (reached := evaluate(coefficients + step))[0] > current:
            step /= 2
        coefficients = coefficients + step
        current, log_odds = reached
    return coefficients
