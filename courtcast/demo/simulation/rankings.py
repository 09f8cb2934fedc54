"""The ranking list: points earned in the 52 weeks before each Monday."""

import numpy as np

_WEEKS_COUNTED = 52
_TITLE_POINTS = {"slam": 2000, "finals": 1300, "masters": 1000, "tour": 250, "challenger": 90}
_SHARE_OF_NEXT_ROUND = 0.55


def points_for(level: str, rounds_from_title: int) -> int:
    return max(round(_TITLE_POINTS[level] * _SHARE_OF_NEXT_ROUND**rounds_from_title), 1)


class Rankings:
    """`order` lists the active players, best first. `rank` is 0 for a player with no points."""

    def __init__(self, player_count: int) -> None:
        self._earned = np.zeros((_WEEKS_COUNTED, player_count), np.int64)
        self._week = 0
        self.points = np.zeros(player_count, np.int64)
        self.rank = np.zeros(player_count, np.int64)
        self.order = np.arange(player_count)

    def start_week(self, is_active: np.ndarray) -> None:
        self.points = self._earned.sum(axis=0) * is_active
        active = np.flatnonzero(is_active)
        self.order = active[np.argsort(-self.points[active], kind="stable")]
        self.rank = np.zeros_like(self.points)
        self.rank[self.order] = np.arange(1, len(active) + 1) * (self.points[self.order] > 0)
        self._week = (self._week + 1) % _WEEKS_COUNTED
        self._earned[self._week] = 0

    def award(self, players: np.ndarray, points: int) -> None:
        """Credit points, which count from the next list on."""
        self._earned[self._week, players] += points
