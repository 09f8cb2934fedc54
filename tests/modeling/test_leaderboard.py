from math import log

import numpy as np
import pandas as pd
import pytest

from courtcast.modeling.leaderboard import comparable, gaps, score

MATCHES = pd.DataFrame(
    {"player1_won": [True, False, True], "level": "tour", "surface": ["clay", "clay", "hard"], "season": 2020}
)
FORECASTS = pd.DataFrame({"bold": [0.8, 0.4, 0.9], "market": [0.5, 0.5, np.nan]})


def test_models_are_scored_on_the_matches_that_all_cover():
    overall = score(MATCHES, comparable(FORECASTS)).query("slice_by == 'all'").set_index("model")
    assert overall.matches.tolist() == [2, 2]
    assert overall.log_loss.tolist() == pytest.approx([-(log(0.8) + log(0.6)) / 2, log(2)])
    assert overall.brier["bold"] == pytest.approx((0.04 + 0.16) / 2)


def test_a_model_with_a_handful_of_forecasts_does_not_shrink_the_comparison():
    forecasts = pd.DataFrame({"elo": np.full(50, 0.6), "market": [0.5] + [np.nan] * 49})
    assert comparable(forecasts).shape == (50, 1)


def test_a_gap_is_paired_and_limited_to_the_reference_s_matches():
    found = gaps(MATCHES, FORECASTS[["bold"]], FORECASTS[["market"]])
    overall = found.query("slice_by == 'all'").iloc[0]
    assert overall.matches == 2
    assert overall.gap == pytest.approx(-(log(0.8) + log(0.6)) / 2 - log(2))
    assert (overall.gap_low, overall.gap_high) == pytest.approx((log(0.5 / 0.8), log(0.5 / 0.6)))
    assert found.query("slice_by == 'surface'").slice.tolist() == ["clay"]
