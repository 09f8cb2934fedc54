"""The point model, fed by serve and return skill."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar

from courtcast.modeling.estimators.base import MatchClassifier, Training
from courtcast.modeling.estimators.forecaster import SMALLEST_PROBABILITY
from courtcast.modeling.metrics import log_losses
from courtcast.modeling.points.match_day import MatchDays, form_sd
from courtcast.modeling.points.rules import Rules
from courtcast.modeling.points.serve_level import WEIGHTS, serve_level

_LOG_SCALES = (-5.0, 2.0)


class Markov(MatchClassifier):
    """A server wins the usual share of points, plus their serve skill, less the opponent's return skill.

    It learns one number from the latest `max_matches`: `scale_`, how much of a lead in skill shows in points.
    """

    features = ("serve_skill", "return_skill", "best_of", *WEIGHTS)

    def __init__(self, max_matches: int = 5000) -> None:
        self.max_matches = max_matches

    def _fit(self, training: Training) -> None:
        training = training.latest(self.max_matches)

        def loss(log_scale: float) -> float:
            chances = _chances(training.features, np.exp(log_scale))
            chances = np.clip(chances, SMALLEST_PROBABILITY, 1 - SMALLEST_PROBABILITY)
            return float(log_losses(training.player1_won, chances).mean())

        self.scale_ = float(np.exp(minimize_scalar(loss, bounds=_LOG_SCALES, options={"xatol": 1e-3}).x))

    def _probability(self, features: pd.DataFrame) -> NDArray:
        return _chances(features, self.scale_)


def _chances(features: pd.DataFrame, scale: float) -> NDArray:
    def edge(server: int, returner: int) -> NDArray:
        serving = features[f"player{server}_serve_skill"].to_numpy(np.float64)
        return serving - features[f"player{returner}_return_skill"].to_numpy(np.float64)

    level, lead = serve_level(features), scale * (edge(1, 2) - edge(2, 1))
    spread, is_long = form_sd(features["is_wta"], features["best_of"]), features["best_of"].to_numpy() == 5
    chances = np.empty(len(features))
    for best_of, rows in ((3, ~is_long), (5, is_long)):
        chances[rows] = MatchDays(level[rows], lead[rows], spread[rows]).match(Rules(best_of))
    return chances
