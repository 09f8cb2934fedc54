"""Permutation importance."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from courtcast.modeling.estimators.base import MatchClassifier
from courtcast.modeling.explanation.feature_groups import feature_groups
from courtcast.modeling.metrics import log_loss


def permutation_importance(
    estimator: MatchClassifier, held_out: pd.DataFrame, player1_won: ArrayLike, repeats: int = 5, seed: int = 0
) -> pd.DataFrame:
    """The rise in log-loss when a feature is shuffled among matches that the model has not seen, largest first.

    A pair of columns moves together, so every match still has two players who met.
    Columns: `feature`, `importance`, and `std_error`, which covers the luck of the shuffles alone.
    """
    declared, won = estimator.declared(held_out).reset_index(drop=True), np.asarray(player1_won, bool)
    generator = np.random.default_rng(seed)
    orders = [generator.permutation(len(declared)) for _ in range(repeats)]

    def loss(columns: list[str], order: ArrayLike) -> float:
        shuffled = declared.assign(**{column: declared[column].array.take(order) for column in columns})
        return log_loss(won, estimator.predict_proba(shuffled)[:, 1])

    losses = pd.DataFrame(
        {feature: [loss(columns, order) for order in orders] for feature, columns in feature_groups(declared).items()}
    )
    table = pd.DataFrame({"importance": losses.mean() - loss([], []), "std_error": losses.sem()})
    return table.sort_values("importance", ascending=False, kind="stable").reset_index(names="feature")
