"""What forecasting needs of a fitted model. Nothing here imports scikit-learn, which takes longer than a forecast."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.estimators.sides import exchange_players
from courtcast.modeling.estimators.terms import logit_probability

# No tennis match is certain, and a log-loss must stay finite.
SMALLEST_PROBABILITY = 1e-4
PLAYER_COLUMNS = ["player1_id", "player2_id"]


class Forecaster:
    @property
    def required_column(self) -> str | None:
        """A match with no value here gets no forecast."""
        raise NotImplementedError

    @property
    def reads_players(self) -> bool:
        return False

    def covers(self, features: pd.DataFrame) -> NDArray:
        """Which of the matches the model can learn from or forecast."""
        if self.required_column is None:
            return np.ones(len(features), bool)
        return features[self.required_column].notna().to_numpy()

    def inputs(self, features: pd.DataFrame, matches: pd.DataFrame) -> pd.DataFrame:
        """The features, and who is playing for a model that gives each player an effect. The rows must correspond."""
        if not self.reads_players:
            return features
        return features.assign(**{side: matches[side].to_numpy() for side in PLAYER_COLUMNS})

    def forecast(self, features: pd.DataFrame) -> NDArray:
        """The chance that player 1 wins, or NaN where an input that the model needs is missing."""
        covered = self.covers(features)
        probability = np.full(len(features), np.nan)
        if covered.any():
            probability[covered] = self._chances(features[covered])
        return probability

    def _chances(self, features: pd.DataFrame) -> NDArray:
        raise NotImplementedError


@dataclass(frozen=True)
class LinearForm(Forecaster):
    """A fitted logit as plain numbers."""

    terms: Sequence[str]
    coefficients: Sequence[float]
    columns: Sequence[str]
    required: str | None

    @property
    def required_column(self) -> str | None:
        return self.required

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "LinearForm":
        return cls(**json.loads(text))

    def _chances(self, features: pd.DataFrame) -> NDArray:
        return from_both_sides(
            lambda side: logit_probability(side, self.terms, np.array(self.coefficients)), features[list(self.columns)]
        )


def from_both_sides(probability: Callable[[pd.DataFrame], NDArray], features: pd.DataFrame) -> NDArray:
    """Player 1's chance, averaged so that exchanging the players gives 1 - p."""
    averaged = (probability(features) + 1 - probability(exchange_players(features))) / 2
    return np.clip(averaged, SMALLEST_PROBABILITY, 1 - SMALLEST_PROBABILITY)
