"""Logistic regression on the differences between the players."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from courtcast.modeling.estimators.base import Logit, Training
from courtcast.modeling.estimators.terms import scaled_terms


class Logistic(Logit):
    """A ridge logit with no intercept, on the latest `max_matches`. A missing difference counts as none.

    >>> X = pd.DataFrame({"player1_elo": [1600, 1400, 1550], "player2_elo": [1500, 1500, 1500]})
    >>> Logistic(["elo"]).fit(X, [True, False, True]).predict(X).tolist()
    [True, False, True]
    """

    def __init__(self, features: Sequence[str], penalty: float = 20.0, max_matches: int = 50_000) -> None:
        self.features = features
        self.penalty = penalty
        self.max_matches = max_matches

    def _fit(self, training: Training) -> None:
        recent = training.latest(self.max_matches)
        differences, scale = scaled_terms(recent.features, self.features)
        # Without an intercept a row and its mirror image are the same evidence, so any side may be chosen.
        # Alternating them keeps both classes present, however few the matches.
        label = np.arange(len(differences)) % 2 == 0
        direction = np.where(recent.player1_won == label, 1.0, -1.0)
        regression = LogisticRegression(C=1 / self.penalty, fit_intercept=False, solver="newton-cholesky", tol=1e-7)
        regression.fit(differences * direction[:, None], label)
        self.coef_ = regression.coef_[0] / scale
