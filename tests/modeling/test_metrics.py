import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, brier_score_loss, log_loss

from modeling.metrics import accuracy, bootstrap_means, brier, calibration_slope, log_losses


@pytest.mark.parametrize("seed", range(5))
def test_measures_agree_with_scikit_learn(seed):
    generator = np.random.default_rng(seed)
    p = generator.uniform(0.02, 0.98, 500)
    won = generator.random(500) < expit(generator.uniform(0.3, 2) * logit(p))
    assert log_losses(won, p).mean() == pytest.approx(log_loss(won, p))
    assert brier(won, p) == pytest.approx(brier_score_loss(won, p))
    assert accuracy(won, p) == pytest.approx(accuracy_score(won, p > 0.5))
    regression = LogisticRegression(C=1e12, fit_intercept=False, tol=1e-10).fit(logit(p)[:, None], won)
    assert calibration_slope(won, p) == pytest.approx(regression.coef_[0, 0], abs=1e-5)


def test_a_coin_toss_is_half_right():
    assert accuracy(np.array([True, True]), np.array([0.5, 0.9])) == 0.75


def test_there_is_no_slope_when_every_favourite_won():
    assert np.isnan(calibration_slope(np.array([True, False]), np.array([0.8, 0.3])))


def test_the_bootstrap_interval_is_the_normal_one_for_a_large_sample():
    values = np.random.default_rng(0).normal(size=(4000, 1))
    interval = bootstrap_means(values)
    half_width = 1.96 * values.std() / np.sqrt(4000)
    assert interval.low[0] == pytest.approx(values.mean() - half_width, abs=0.12 * half_width)
    assert interval.high[0] == pytest.approx(values.mean() + half_width, abs=0.12 * half_width)
