"""Measures of forecast quality. `won` is whether player 1 won, and `p` was the forecast of that."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score


def log_losses(won: NDArray, p: NDArray) -> NDArray:
    """Each match's share of the log-loss."""
    return -np.log(np.where(won, p, 1 - p))


def log_loss(won: NDArray, p: NDArray) -> float:
    """Infinite if something that was called impossible happened."""
    with np.errstate(divide="ignore"):
        return float(np.mean(log_losses(won, p)))


def likelihood(won: NDArray, p: NDArray) -> float:
    """Buhamra's predictive likelihood: the mean probability given to what happened."""
    return float(np.mean(np.where(won, p, 1 - p)))


def brier(won: NDArray, p: NDArray) -> float:
    return float(np.mean((p - won) ** 2))


def accuracy(won: NDArray, p: NDArray) -> float:
    """A forecast of exactly one half is half right."""
    return float(np.mean(np.where(p == 0.5, 0.5, (p > 0.5) == won)))


# The measures from here to `f1` depend on who is listed first. Wilkens lists the better-ranked player first.


def calibration_ratio(won: NDArray, p: NDArray) -> float:
    """Wins expected over wins seen: above 1, player 1 is overrated."""
    return _ratio(np.sum(p), np.sum(won))


def discrimination(won: NDArray, p: NDArray) -> float:
    """The mean forecast in wins, less that in losses."""
    lost = np.logical_not(won)
    return _ratio(np.sum(p * won), np.sum(won)) - _ratio(np.sum(p * lost), np.sum(lost))


def auc(won: NDArray, p: NDArray) -> float:
    """The chance that a win had a higher forecast than a loss. A tie counts half."""
    return float(roc_auc_score(won, p)) if 0 < np.sum(won) < len(won) else float("nan")


def precision(won: NDArray, p: NDArray) -> float:
    """The share of forecast wins that were wins."""
    return _ratio(np.sum(_picked(p) * won), np.sum(_picked(p)))


def recall(won: NDArray, p: NDArray) -> float:
    """The share of wins that were forecast."""
    return _ratio(np.sum(_picked(p) * won), np.sum(won))


def specificity(won: NDArray, p: NDArray) -> float:
    """The share of losses that were forecast."""
    return recall(np.logical_not(won), 1 - p)


def f1(won: NDArray, p: NDArray) -> float:
    """The harmonic mean of precision and recall."""
    return _ratio(2 * np.sum(_picked(p) * won), np.sum(_picked(p)) + np.sum(won))


def _picked(p: NDArray) -> NDArray:
    """How far player 1 is picked to win. As in `accuracy`, a forecast of one half is half a pick."""
    return np.where(p == 0.5, 0.5, p > 0.5)


def _ratio(numerator: float, denominator: float) -> float:
    return float(numerator / denominator) if denominator else float("nan")


# Buhamra's classification rate is `accuracy`.
MEASURES: dict[str, Callable[[NDArray, NDArray], float]] = {
    "log_loss": log_loss,
    "likelihood": likelihood,
    "brier": brier,
    "calibration": calibration_ratio,
    "discrimination": discrimination,
    "auc": auc,
    "accuracy": accuracy,
    "precision": precision,
    "recall": recall,
    "specificity": specificity,
    "f1": f1,
}
