"""How far a player's game leans on the serve, by surface and allowing for the opponent.

The difference between two players' shares of serve points won measures skill, and the skill filter reads it.
Their sum measures style: it is twice the usual share, plus both players' styles, plus the court's speed.
Serve skill is then half of skill plus style, and return skill half of skill less style.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from courtcast.modeling.ratings.skill_filter import Matches

STATE = ("hard_style", "clay_style", "grass_style", "serve_surprise")
# In shares of points.
STYLE_SD, YEARLY_SD, SURFACE_SD, MATCH_SD = 0.05, 0.015, 0.012, 0.03
# The usual share follows about the last thousand matches on a surface.
BASELINE_MATCHES = 1000


@njit(cache=True, nogil=True)
def run_style_filter(matches: Matches) -> NDArray:
    """Both players' `STATE` after each match, all of which have serve counts and a surface."""
    count = len(matches.day)
    player_count = matches.players.max() + 1 if count else 0
    # Overall style, then an offset for each surface.
    mean = np.zeros((player_count, 4))
    covariance = np.zeros((player_count, 4, 4))
    for part in range(4):
        covariance[:, part, part] = (SURFACE_SD if part else STYLE_SD) ** 2
    last_day = np.full(player_count, -1)
    usual, seen = np.zeros(3), np.zeros(3)
    states = np.empty((count, 2, len(STATE)), np.float32)
    gain = np.empty((2, 4))
    for match in range(count):
        surface = matches.surface[match]
        surprise, variance = 0.0, MATCH_SD**2
        for side in range(2):
            player, points = matches.players[match, side], matches.serve_points[match, side]
            if last_day[player] >= 0:
                covariance[player, 0, 0] += YEARLY_SD**2 * max(matches.day[match] - last_day[player], 0) / 365
            last_day[player] = matches.day[match]
            for part in range(4):
                gain[side, part] = covariance[player, 0, part] + covariance[player, 1 + surface, part]
            surprise += matches.serve_points_won[match, side] / points - mean[player, 0] - mean[player, 1 + surface]
            variance += gain[side, 0] + gain[side, 1 + surface] + 0.24 / points
        seen[surface] = min(seen[surface] + 1, BASELINE_MATCHES)
        usual[surface] += (surprise - usual[surface]) / seen[surface]
        surprise -= usual[surface]
        for side in range(2):
            player = matches.players[match, side]
            for row in range(4):
                mean[player, row] += gain[side, row] * surprise / variance
                for column in range(4):
                    covariance[player, row, column] -= gain[side, row] * gain[side, column] / variance
            for offset in range(3):
                states[match, side, offset] = mean[player, 0] + mean[player, 1 + offset]
            states[match, side, 3] = surprise
    return states
