"""What each of the studies' models must do beyond the contract. All matches here are simulated."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import expit
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import KFold, cross_val_score

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.estimators.any_classifier import AnyClassifier
from courtcast.modeling.estimators.catalogue import MODELS
from courtcast.modeling.estimators.elastic_net import ElasticNetLogit
from courtcast.modeling.estimators.ensemble import Ensemble
from courtcast.modeling.estimators.favourite import Favourite
from courtcast.modeling.estimators.inner_folds import mirrored_folds
from courtcast.modeling.estimators.linear_logit import LinearLogit
from courtcast.modeling.estimators.logistic import Logistic
from courtcast.modeling.estimators.player_lasso import PlayerLasso
from courtcast.modeling.estimators.spline_logit import SplineLogit
from courtcast.modeling.estimators.tuning import Tuned


def matches(count, log_odds, seed=0):
    generator = np.random.default_rng(seed)
    X = pd.DataFrame(generator.uniform(-2, 2, (count, 3)), columns=["a_diff", "b_diff", "c_diff"])
    return X, generator.random(count) < expit(log_odds(X).to_numpy())


def test_the_coefficient_table_of_thirty_wins_in_forty():
    X = pd.DataFrame({"a_diff": np.full(40, 2.0), "copy_diff": 6.0, "best_of": 3})
    table = LinearLogit(list(X)).fit(X, np.arange(40) < 30).coefficient_table().set_index("term")
    # log(3) / 2, with the standard error sqrt(1/30 + 1/10) / 2.
    expected = [0.549306, 0.182574, 3.008674, 0.002624, 0.191467, 0.907145]
    assert table.loc["a_diff"].tolist() == pytest.approx(expected, abs=2e-5)
    assert table.coefficient[1:].tolist() == [0, 0]
    assert table.std_error[1:].isna().all()


def test_splines_bend_stay_straight_or_vanish_as_the_data_say():
    truths = {"a_diff": lambda x: np.sin(2.5 * x), "b_diff": lambda x: 0.7 * x, "c_diff": lambda x: 0 * x}
    X, won = matches(8000, lambda X: sum(truth(X[name]) for name, truth in truths.items()))
    effects = SplineLogit(list(X)).fit(X, won).effects()
    truth = np.concatenate([truths[term](curve.value) for term, curve in effects.groupby("term")])
    assert np.abs(effects.effect - truth).max() < 0.2
    assert ((effects.lower - 1e-3 <= truth) & (truth <= effects.upper + 1e-3)).mean() > 0.85
    bent, straight, useless = effects.groupby("term").edf.first()
    assert bent > 3
    assert 0.95 < straight < 2
    assert useless < 0.9


def test_a_yes_or_no_feature_gets_a_line_with_the_linear_logit_s_band():
    X = pd.DataFrame({"a_diff": np.ones(4000)})
    effects = SplineLogit(["a_diff"]).fit(X, np.arange(4000) < 3000).effects()
    np.testing.assert_allclose(effects.effect, np.log(3) * effects.value, atol=0.003)
    end = effects.iloc[-1]
    assert end.upper - end.effect == pytest.approx(1.96 * np.sqrt(1 / 3000 + 1 / 1000), rel=0.01)


@pytest.mark.parametrize("l1_ratio", [0.3, 1.0])
def test_the_elastic_net_s_path_minimises_its_stated_loss(l1_ratio):
    X, won = matches(600, lambda X: X.a_diff)
    for_winner = np.where(won, 1, -1) * X.a_diff / np.sqrt(np.mean(X.a_diff**2))
    paths = ElasticNetLogit(["a_diff"], [l1_ratio]).fit(X, won).paths()

    def loss(b, penalty):
        return np.log1p(np.exp(-b * for_winner)).mean() + penalty * (l1_ratio * abs(b) + (1 - l1_ratio) * b**2 / 2)

    expected = [minimize_scalar(loss, args=(penalty,)).x for penalty in paths.penalty]
    assert paths.coefficient.tolist() == pytest.approx(expected, abs=0.01)
    assert expected[0] == pytest.approx(0, abs=1e-4)


@pytest.fixture(scope="module")
def club():
    """Equal regulars, but for one who is strong on clay; and visitors who come once and mostly lose."""
    generator = np.random.default_rng(0)
    first, second = np.array([generator.choice(list("ABCDEF"), 2, replace=False) for _ in range(3000)], object).T
    second[::10] = [f"visitor {index // 2}" for index in range(300)]
    is_clay = generator.random(3000) < 0.5
    log_odds = 2 * is_clay * (1.0 * (first == "A") - (second == "A")) + 1.5 * (np.arange(3000) % 10 == 0)
    X = pd.DataFrame({"player1_id": first, "player2_id": second, "a_diff": 0.0, "is_clay": is_clay, "is_grass": 0})
    return X, generator.random(3000) < expit(log_odds), np.linspace(3, 0, 3000)


def chance(model, first, second, is_clay):
    match = {"player1_id": first, "player2_id": second, "a_diff": 0.0, "is_clay": is_clay, "is_grass": 0}
    return model.predict_proba(pd.DataFrame([match]))[0, 1]


def test_players_of_one_event_and_strangers_share_the_newcomer_s_effect(club):
    model = PlayerLasso(["a_diff"]).fit(*club)
    assert model.players_.tolist() == list("ABCDEF")
    assert chance(model, "B", "visitor 3", 0) == chance(model, "B", "stranger", 0) == pytest.approx(0.82, abs=0.06)
    model.name_players({"A": "Ada"})
    assert model.coefficient_table().term.iloc[[1, -1]].tolist() == ["Ada", "newcomer"]


@pytest.mark.parametrize("effects", ["surface", "both"])
def test_a_surface_effect_stays_on_its_surface(club, effects):
    model = PlayerLasso(["a_diff"], effects).fit(*club)
    assert [chance(model, "A", "B", is_clay) for is_clay in (0, 1)] == pytest.approx([0.5, expit(2)], abs=0.06)


def test_player_effects_need_the_players():
    with pytest.raises(ModelingError, match="player1_id"):
        PlayerLasso(["a_diff"]).fit(*matches(30, lambda X: X.a_diff))


def test_tuning_scores_the_latest_matches_as_scikit_learn_would_and_refits_on_all():
    X, won = matches(900, lambda X: X.a_diff)
    penalties = (1e5, 1.0, 1e3)
    tuned = Tuned(Logistic(()), list(X), {"penalty": penalties}, tuning_matches=500).fit(X, won)
    expected = [
        -cross_val_score(Logistic(list(X), penalty), X[400:], won[400:], cv=KFold(5), scoring="neg_log_loss").mean()
        for penalty in penalties
    ]
    assert tuned.losses_ == pytest.approx(expected)
    assert tuned.predict_proba(X) == pytest.approx(Logistic(list(X), 1.0).fit(X, won).predict_proba(X))


def test_inner_folds_keep_a_match_with_its_mirror_image():
    folds = [(learned.tolist(), scored.tolist()) for learned, scored in mirrored_folds(3, 2)]
    assert folds == [([4, 5], [0, 1, 2, 3]), ([0, 1, 2, 3], [4, 5])]


@pytest.mark.parametrize("name", ["linear_svm", "radial_svm"])
def test_an_svm_s_probabilities_are_calibrated(name):
    X, won = matches(2000, lambda X: X.a_diff)
    svm = clone(MODELS[name].estimator).set_params(features=["a_diff"], tuning_matches=300, inner_folds=2).fit(X, won)
    assert np.abs(svm.predict_proba(X)[:, 1] - expit(X.a_diff)).mean() < 0.03


def test_the_favourite_wins_at_the_rate_of_past_favourites():
    X = pd.DataFrame({"player1_rank": [1, 9, 5, np.nan, np.nan], "player2_rank": [2, 3, np.nan, 7, np.nan]})
    fitted = Favourite().fit(X, [True, False, True, True, True])
    assert fitted.predict_proba(X)[:, 1].tolist() == [0.75, 0.25, 0.75, 0.25, 0.5]


def test_an_ensemble_is_its_members_mean_on_its_own_features():
    X = pd.DataFrame({"a_diff": np.ones(40)})
    ensemble = Ensemble([LinearLogit(["other"]), AnyClassifier(DummyClassifier(), ["other"])], ["a_diff"])
    assert ensemble.fit(X, np.arange(40) < 30).predict_proba(X)[0, 1] == pytest.approx((0.75 + 0.5) / 2)


def test_forecasting_imports_neither_statsmodels_nor_matplotlib():
    code = "import sys, courtcast.serving.model_choice; print({'statsmodels', 'matplotlib'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
