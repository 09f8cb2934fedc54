import numpy as np
import pandas as pd
import pytest

from courtcast.modeling.ratings.elo import EloSettings, elo_history

COLUMNS = ["known_order", "winner_number", "loser_number", "surface_number", "winner_game_share"]
FIRST_K = 131.3264  # 250 / 5 ** 0.4
SECOND_K = 122.0898  # 250 / 6 ** 0.4


def history(*matches):
    return elo_history(pd.DataFrame(matches, columns=COLUMNS), EloSettings()).set_index(
        ["player_number", "known_order"]
    )


def test_two_results_by_hand():
    ratings = history((1, 0, 1, 0, 0.75), (2, 1, 0, 0, 0.6))
    assert ratings.elo[0, 1] == pytest.approx(1500 + FIRST_K / 2, abs=1e-3)
    assert ratings.weighted_elo[1, 1] == pytest.approx(1500 - 0.75 * FIRST_K / 2, abs=1e-3)
    # A lead of 131.33 points is a 68.05% chance.
    assert ratings.elo[1, 2] == pytest.approx(1500 - FIRST_K / 2 + SECOND_K * 0.68048, abs=1e-2)


def test_a_surface_starts_from_the_overall_rating():
    ratings = history((1, 0, 1, 0, 0.6), (2, 0, 2, 1, 0.6))
    assert ratings.clay_elo[0, 1] == ratings.elo[0, 1]
    assert ratings.hard_elo[0, 2] == ratings.hard_elo[0, 1]
    # A lead of 65.66 points is a 59.34% chance, and it is the first match on clay.
    assert ratings.clay_elo[0, 2] == pytest.approx(1500 + FIRST_K / 2 + FIRST_K * 0.40661, abs=1e-2)


def test_simultaneous_matches_do_not_see_each_other():
    ratings = history((1, 0, 1, -1, 0.6), (1, 0, 2, -1, 0.6))
    assert ratings.elo.tolist() == pytest.approx([1500 + FIRST_K, 1500 - FIRST_K / 2, 1500 - FIRST_K / 2], abs=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_later_matches_change_no_earlier_rating(seed):
    generator = np.random.default_rng(seed)
    matches = [
        (order, *generator.choice(8, 2, replace=False), generator.integers(-1, 3), generator.uniform(0.5, 1))
        for order in np.sort(generator.integers(40, size=200))
    ]
    early = history(*(match for match in matches if match[0] < 20))
    pd.testing.assert_frame_equal(history(*matches).loc[early.index], early)


def test_no_matches_give_no_rows():
    assert history().empty
