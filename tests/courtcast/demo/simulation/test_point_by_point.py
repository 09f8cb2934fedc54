from functools import cache

import numpy as np
import pytest

from courtcast.demo.simulation.point_by_point import COMPLETED, RETIRED, SCORECARD, WALKOVER, play_matches
from courtcast.modeling.points.exact import match_probability
from courtcast.modeling.points.rules import Rules


@cache
def played(serve_a, serve_b, best_of):
    return play_matches(np.tile([serve_a, serve_b], (60_000, 1)), best_of, np.random.default_rng(0))


@pytest.mark.parametrize("case", [(0.66, 0.61, 3), (0.54, 0.58, 5), (0.88, 0.84, 3)])
def test_played_matches_agree_with_the_recursion(case):
    winners, statuses, _ = played(*case)
    chance = match_probability(case[0], 1 - case[1], Rules(case[2]))
    assert (winners[statuses == COMPLETED] == 0).mean() == pytest.approx(chance, abs=0.006)


def test_unfinished_matches_are_rare_coin_tosses():
    winners, statuses, cards = played(0.66, 0.61, 3)
    assert (statuses == RETIRED).mean() == pytest.approx(0.025, abs=0.002)
    assert winners[statuses != COMPLETED].mean() == pytest.approx(0.5, abs=0.035)
    assert cards[statuses == WALKOVER].max() == 0


def test_counts_agree_with_the_score():
    _, statuses, cards = played(0.66, 0.61, 3)
    count = dict(zip(SCORECARD, np.moveaxis(cards[statuses == COMPLETED].astype(int), 2, 0), strict=True))
    games = np.stack([count[f"games_{number}"] for number in (1, 2, 3)])
    assert set(map(tuple, np.sort(games.reshape(-1, 2)).tolist())) == {
        *[(0, 0), (0, 6), (1, 6), (2, 6), (3, 6), (4, 6), (5, 7), (6, 7)]
    }
    tiebreaks_won = ((games == 7) & (games[:, :, ::-1] == 6)).sum(axis=0)
    broken = count["break_points_faced"] - count["break_points_saved"]
    assert np.array_equal(games.sum(axis=0), count["service_games"] - broken + broken[:, ::-1] + tiebreaks_won)
    won = count["first_serves_won"] + count["second_serves_won"]
    assert won.sum(axis=0) / count["serve_points"].sum(axis=0) == pytest.approx([0.66, 0.61], abs=0.001)
