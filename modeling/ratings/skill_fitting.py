"""Fitting the skill filter's constants to the log-loss of its own one-step forecasts."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from courtcast.modeling.ratings.skill_constants import NEVER_FITTED, SIGNED, Constants
from courtcast.modeling.ratings.skill_filter import Matches, run_filter

# How much a completed match counts, by tier: the tour is what users forecast.
TIER_WEIGHTS = np.array([0.05, 0.3, 1.0])
# The precision of a prior that keeps a constant near its start when the matches say little about it.
PRIOR_PRECISION = 4.0
# Files often lack the lower levels. Hiding them from the last scored years teaches the filter to do without.
HIDDEN_SHARE, HIDDEN_WEIGHT = 0.45, 0.7
_NUDGE = 1e-4
_SMALL_UNITS = {"match_gain": 0.01, "absence_form_loss": 0.3}


@dataclass(frozen=True)
class FilterFit:
    constants: Constants
    log_loss_before: float
    log_loss_after: float


def fit_constants(
    matches: Matches,
    is_scored: NDArray,
    start: Constants,
    rounds: int = 12,
    on_round: Callable[[float], object] = lambda log_loss: None,
) -> FilterFit:
    """Levenberg-Marquardt on the matches in `is_scored`; earlier ones only warm the filter up."""
    names = [
        name for name in Constants._fields if name not in NEVER_FITTED and (name in SIGNED or getattr(start, name) > 0)
    ]
    is_late = matches.day > np.quantile(matches.day[is_scored], 1 - HIDDEN_SHARE)
    is_shown = ~is_late | (matches.tier == 2)
    views = [(matches, is_scored, 1.0)]
    if not is_shown.all():
        views.append((matches.where(is_shown), (is_scored & is_late)[is_shown], HIDDEN_WEIGHT))
    weights = np.concatenate(
        [weight * (TIER_WEIGHTS[view.tier] * ~view.is_cut_short)[scored] for view, scored, weight in views]
    )

    def constants_at(moves: NDArray) -> Constants:
        moved = {
            name: getattr(start, name) + move * _SMALL_UNITS.get(name, 1.0)
            if name in SIGNED
            else getattr(start, name) * np.exp(move)
            for name, move in zip(names, moves, strict=True)
        }
        return Constants(*map(float, start._replace(**moved)))

    def forecasts_at(moves: NDArray) -> NDArray:
        return np.concatenate([run_filter(view, constants_at(moves), False)[0][scored] for view, scored, _ in views])

    def log_loss(log_odds: NDArray) -> float:
        return float(np.average(np.logaddexp(0, -log_odds), weights=weights))

    def objective(log_odds: NDArray, moves: NDArray) -> float:
        return float(log_loss(log_odds) * weights.sum() + PRIOR_PRECISION / 2 * moves @ moves)

    moves, identity, damping = np.zeros(len(names)), np.eye(len(names)), 10.0
    log_odds = forecasts_at(moves)
    before = log_loss(log_odds)
    for _ in range(rounds):
        with ThreadPoolExecutor(4) as pool:
            jacobian = (np.array(list(pool.map(forecasts_at, moves + _NUDGE * identity))) - log_odds) / _NUDGE
        missed = expit(-log_odds)
        gradient = jacobian @ (weights * missed) - PRIOR_PRECISION * moves
        curvature = (jacobian * (weights * missed * (1 - missed))) @ jacobian.T + PRIOR_PRECISION * identity
        gain = 0.0
        while not gain > 0 and damping < 1e7:
            tried = moves + np.linalg.solve(curvature + damping * identity, gradient)
            tried_log_odds = forecasts_at(tried)
            gain = objective(log_odds, moves) - objective(tried_log_odds, tried)
            damping *= 0.2 if gain > 0 else 8
        if gain > 0:
            moves, log_odds = tried, tried_log_odds
            on_round(log_loss(log_odds))
        if not gain > 0.5:
            break
    return FilterFit(constants_at(moves), before, log_loss(log_odds))
