"""Several models as one."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone

from courtcast.modeling.estimators.base import MatchClassifier, Training


class Ensemble(MatchClassifier):
    """The mean of the members' probabilities. Every member is fitted to the ensemble's `features`."""

    def __init__(self, members: Sequence[MatchClassifier], features: Sequence[str]) -> None:
        self.members = members
        self.features = features

    @property
    def reads_players(self) -> bool:  # type: ignore[override]
        return any(member.reads_players for member in self.members)

    def inputs(self) -> list[str]:
        return [name for member in self.members for name in clone(member).set_params(features=self.features).inputs()]

    def _fit(self, training: Training) -> None:
        self.members_ = [training.fit_copy(member, features=self.features) for member in self.members]

    def _probability(self, features: pd.DataFrame) -> NDArray:
        return np.asarray(np.mean([member._probability(member.declared(features)) for member in self.members_], axis=0))
