"""What is forecast, and the unbounded scale on which each measure is modelled."""

from dataclasses import dataclass

import numpy as np

# Far beyond any real value on the unbounded scale, and short of an overflow.
_FURTHEST = 20


@dataclass(frozen=True)
class Measure:
    """Shares become log-odds and the rest logarithms. `offset` keeps a value at its bound finite."""

    name: str
    label: str
    offset: float
    is_share: bool = False
    is_total: bool = False
    needs_statistics: bool = True

    def unbounded(self, values: np.ndarray) -> np.ndarray:
        rest = 1 - values + self.offset if self.is_share else 1
        return np.log((values + self.offset) / rest)

    def bounded(self, values: np.ndarray) -> np.ndarray:
        ratio = np.exp(np.clip(values, -_FURTHEST, _FURTHEST))
        if self.is_share:
            return np.clip(ratio / (1 + ratio) * (1 + 2 * self.offset) - self.offset, 0, 1)
        return np.maximum(ratio - self.offset, 0)


MEASURES = {
    measure.name: measure
    for measure in (
        Measure("win_share", "Share of matches won", 0.02, is_share=True, needs_statistics=False),
        Measure("game_dominance", "Game dominance", 0.05),
        Measure("aces", "Aces", 5, is_total=True),
        Measure("double_faults", "Double faults", 5, is_total=True),
        Measure("aces_per_match", "Aces per match", 0.25),
        Measure("double_faults_per_match", "Double faults per match", 0.25),
    )
}
