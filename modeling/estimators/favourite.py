"""The baseline that always picks the better-ranked player."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.estimators.base import MatchClassifier, Training

# However the favourites fared, they stay the pick.
_LEAST_WIN_RATE = 0.501


class Favourite(MatchClassifier):
    """Picks the player with the lower value of the first feature, with the rate at which such players have won.

    A player without a value is the longshot. Equal values give an even chance.
    """

    def __init__(self, features: Sequence[str] = ("rank",)) -> None:
        self.features = features

    def _fit(self, training: Training) -> None:
        if f"player1_{self.features[0]}" not in training.features:
            raise ModelingError(f"A favourite needs a feature that each player has, which {self.features[0]} is not.")
        side = self._side(training.features)
        favourite_won = ((side > 0) == training.player1_won)[side != 0]
        self.win_rate_ = max(float(favourite_won.sum() / max(len(favourite_won), 1)), _LEAST_WIN_RATE)

    def _probability(self, features: pd.DataFrame) -> NDArray:
        return 0.5 + self._side(features) * (self.win_rate_ - 0.5)

    def _side(self, features: pd.DataFrame) -> NDArray:
        first, second = (features[f"player{side}_{self.features[0]}"].fillna(np.inf).to_numpy() for side in (1, 2))
        return np.asarray(1.0 * (first < second) - (first > second))
