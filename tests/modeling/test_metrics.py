import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn import metrics as reference
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, brier_score_loss, log_loss

from courtcast.modeling.bootstrap import bootstrap_means
from courtcast.modeling.leaderboard import calibration_slope
from courtcast.modeling.metrics import MEASURES, accuracy, brier, log_losses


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


def test_classification_measures_agree_with_scikit_learn_even_with_tied_forecasts():
    generator = np.random.default_rng(0)
    p = generator.choice([0.1, 0.3, 0.45, 0.6, 0.8, 0.95], 400)
    won = generator.random(400) < p
    expected = {
        "log_loss": log_loss(won, p),
        "auc": np.mean(np.sign(p[won][:, None] - p[~won]) + 1) / 2,
        "precision": reference.precision_score(won, p > 0.5),
        "recall": reference.recall_score(won, p > 0.5),
        "specificity": reference.recall_score(won, p > 0.5, pos_label=False),
        "f1": reference.f1_score(won, p > 0.5),
    }
    assert {name: MEASURES[name](won, p) for name in expected} == pytest.approx(expected)


def test_the_papers_own_measures_by_hand():
    won, p = np.array([True, True, False, True]), np.array([0.9, 0.6, 0.7, 0.3])
    assert MEASURES["likelihood"](won, p) == pytest.approx((0.9 + 0.6 + 0.3 + 0.3) / 4)
    assert MEASURES["calibration"](won, p) == pytest.approx(2.5 / 3)
    assert MEASURES["discrimination"](won, p) == pytest.approx(1.8 / 3 - 0.7)


def test_always_picking_the_favourite_gives_the_baseline_column_of_wilkens_s_table_3():
    won, p = np.arange(1000) < 653, np.ones(1000)
    published = {"brier": 0.347, "calibration": 1.532, "discrimination": 0, "accuracy": 0.653, "precision": 0.653}
    published |= {"recall": 1, "specificity": 0, "f1": 0.790}
    assert {name: MEASURES[name](won, p) for name in published} == pytest.approx(published, abs=0.001)
    assert MEASURES["log_loss"](won, p) == np.inf


@pytest.mark.parametrize("name", ["auc", "discrimination", "specificity"])
def test_a_measure_that_needs_a_loss_is_undefined_without_one(name):
    assert np.isnan(MEASURES[name](np.array([True, True]), np.array([0.6, 0.7])))
