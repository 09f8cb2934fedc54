"""The hidden truth: each player's serve and return skill, in log-odds of winning a point."""

import numpy as np
import pandas as pd

from courtcast.demo.simulation.players import DAYS_PER_YEAR

SURFACES = ("hard", "clay", "grass")

# An edge of 0.1 in serve and return together is worth about 61% in a best-of-three match. The spreads
# are set so that the truth's log-loss is near that of real closing odds.
TALENT_SPREAD = 0.135
STYLE_SPREAD = 0.08
SURFACE_SPREAD = 0.06
DRIFT_SPREAD, DRIFT_WEEKS = 0.09, 150
FORM_SPREAD, FORM_WEEKS = 0.05, 6
HOME_EDGE = 0.03
PEAK_AGE, YOUTH_COST, DECLINE_COST = 26.0, 0.003, 0.002

_SERVE_ADVANTAGE = {"atp": 0.56, "wta": 0.26}
_SURFACE_SPEED = {"hard": 0.0, "clay": -0.08, "grass": 0.10}


class Skills:
    """Talent, age, slow drift, short-term form and surface. Constant within a week."""

    def __init__(self, tour: str, players: pd.DataFrame, rng: np.random.Generator) -> None:
        count = len(players)
        self._rng = rng
        self._serve_advantage = _SERVE_ADVANTAGE[tour]
        self._birth_day = players["birth_day"].to_numpy()
        self._talent = rng.normal(0, TALENT_SPREAD, count)
        self._serve_bias = rng.normal(0, STYLE_SPREAD, count)
        self._surface = {surface: rng.normal(0, SURFACE_SPREAD, count) for surface in SURFACES}
        self._drift = rng.normal(0, DRIFT_SPREAD, count)
        self._form = rng.normal(0, FORM_SPREAD, count)
        self._strength = self._talent

    def start_week(self, day: int) -> None:
        self._drift = self._wander(self._drift, DRIFT_SPREAD, DRIFT_WEEKS)
        self._form = self._wander(self._form, FORM_SPREAD, FORM_WEEKS)
        past_peak = (day - self._birth_day) / DAYS_PER_YEAR - PEAK_AGE
        age_cost = np.where(past_peak < 0, YOUTH_COST, DECLINE_COST) * past_peak**2
        self._strength = self._talent + self._drift + self._form - age_cost

    def serve_chances(self, pairs: np.ndarray, surface: str, is_home: np.ndarray) -> np.ndarray:
        """Each side's chance of winning a point on serve. All three arrays have shape (n, 2)."""
        half = (self._strength[pairs] + self._surface[surface][pairs] + HOME_EDGE * is_home) / 2
        serving, returning = half + self._serve_bias[pairs], half - self._serve_bias[pairs]
        log_odds = self._serve_advantage + _SURFACE_SPEED[surface] + serving - returning[:, ::-1]
        return 1 / (1 + np.exp(-log_odds))

    def _wander(self, values: np.ndarray, spread: float, weeks: int) -> np.ndarray:
        memory = np.exp(-1 / weeks)
        return memory * values + self._rng.normal(0, spread * np.sqrt(1 - memory**2), len(values))
