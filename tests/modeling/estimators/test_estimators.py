import textwrap
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize, minimize_scalar
from sklearn.model_selection import KFold
from sklearn.utils import all_estimators

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.estimators.anchored_logit import AnchoredLogit
from courtcast.modeling.estimators.catalogue import MODELS, Model
from courtcast.modeling.estimators.formulas import EloFormula
from courtcast.modeling.estimators.inputs import PRICE_FEATURES
from courtcast.modeling.estimators.logistic import Logistic
from courtcast.modeling.estimators.persistence import from_bytes, to_bytes
from courtcast.modeling.estimators.sides import columns_of, exchange_players
from courtcast.modeling.estimators.terms import factors_of, term_values


def test_400_elo_points_are_ten_to_one():
    X = pd.DataFrame({"player1_elo": [1900, 1500], "player2_elo": [1500, 1500]})
    assert EloFormula().fit(X, [True, False]).predict_proba(X)[:, 1] == pytest.approx([10 / 11, 0.5])


def test_the_logit_finds_the_maximum_likelihood_slope():
    generator = np.random.default_rng(0)
    lead = generator.normal(scale=3, size=2000)
    won = generator.random(2000) < 1 / (1 + np.exp(-0.4 * lead))
    best = minimize_scalar(lambda slope: np.log1p(np.exp(-slope * np.where(won, lead, -lead))).sum(), (0, 1))
    fitted = Logistic(["lead_diff"], penalty=1e-9).fit(pd.DataFrame({"lead_diff": lead}), won)
    assert fitted.coef_ == pytest.approx([best.x], abs=1e-5)


def test_the_logit_learns_from_the_latest_matches_only():
    X = pd.DataFrame({"lead_diff": np.ones(100)})
    assert Logistic(["lead_diff"], max_matches=30).fit(X, np.arange(100) >= 70).coef_[0] > 0


def test_exchanging_players_follows_the_names():
    X = pd.DataFrame({"player1_age": [20], "player2_age": [30], "age_diff": [-10], "best_of": [5]})
    assert exchange_players(X).iloc[0].tolist() == [30, 20, 10, 5]


def test_a_mistyped_feature_gets_a_suggestion():
    with pytest.raises(ModelingError, match="Did you mean surface_elo"):
        columns_of(["surfce_elo"], ["player1_surface_elo", "player2_surface_elo"])


def test_a_stored_model_that_refers_to_a_function_is_refused():
    estimator = EloFormula()
    estimator.hook_ = textwrap.dedent
    with pytest.raises(ModelingError, match=r"textwrap\.dedent"):
        from_bytes(to_bytes(Model(estimator)))


def test_a_stored_model_may_hold_only_what_a_classifier_needs_of_scikit_learn():
    estimator = EloFormula()
    estimator.extra_ = KFold()
    with pytest.raises(ModelingError, match="KFold"):
        from_bytes(to_bytes(Model(estimator)), also_trusted=("sklearn",))


@pytest.mark.filterwarnings("ignore")
def test_every_classifier_of_scikit_learn_s_loads():
    estimator, generator = EloFormula(), np.random.default_rng(0)
    X, y = generator.random((40, 3)), np.arange(40) % 2
    estimator.others_ = []
    for _, kind in all_estimators("classifier"):
        # Some wrap another classifier, which a setting cannot give them.
        with suppress(TypeError):
            classifier = kind()
            fewer = {name: 2 for name in ("n_estimators", "max_iter") if name in classifier.get_params()}
            estimator.others_.append(classifier.set_params(**fewer).fit(X, y))
    assert len(from_bytes(to_bytes(Model(estimator))).estimator.others_) == len(estimator.others_) > 25


def test_a_product_is_each_player_s_own_unless_it_has_a_difference():
    X = pd.DataFrame(
        {"player1_a": [2.0], "player2_a": [3.0], "player1_b": [5.0], "player2_b": [7.0], "c_diff": [-1.0], "d": [4.0]}
    )
    assert term_values(X, ["a", "a*b", "a*d", "c_diff*a", "c_diff*d"]).tolist() == [[-1, -11, -4, -5, -4]]


def test_the_anchored_logit_minimises_its_stated_loss():
    generator = np.random.default_rng(0)
    X = pd.DataFrame(generator.normal(size=(800, 2)) * [1, 5], columns=["anchor_diff", "extra_diff"])
    won = generator.random(800) < 1 / (1 + np.exp(-X @ [0.6, 0.1]))
    years_ago, is_own = np.linspace(8, 0, 800), generator.random(800) < 0.5
    weights = 0.5 ** (years_ago / 4) * np.where(is_own, 1, 0.5)

    def loss(b):
        misses = np.log1p(np.exp(-np.where(won, 1, -1) * (X @ b)))
        return weights @ misses + (30 * (b[0] - 1) ** 2 + 400 * np.mean(X.extra_diff**2) * b[1] ** 2) / 2

    fitted = AnchoredLogit(list(X), scale_half_life=None).fit(X, won, years_ago, is_own)
    assert fitted.coef_ == pytest.approx(minimize(loss, [0, 0], method="Nelder-Mead", tol=1e-9).x, abs=1e-4)


def test_the_scale_follows_the_tour_s_own_latest_matches():
    generator = np.random.default_rng(0)
    X = pd.DataFrame({"anchor_diff": generator.normal(scale=1.5, size=40_000)})
    is_own = np.arange(40_000) % 2 == 0
    won = generator.random(40_000) < 1 / (1 + np.exp(-np.where(is_own, 0.5, 1.5) * X.anchor_diff))
    assert AnchoredLogit(["anchor_diff"]).fit(X, won, 0.0, is_own).coef_[0] == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize("name", ["fundamental", "informed"])
def test_a_model_without_this_match_s_prices_declares_none(name):
    factors = [factor.removesuffix("_diff") for factor in factors_of(MODELS[name].estimator.features)]
    assert [factor for factor in factors if factor == "odds" or factor.endswith(PRICE_FEATURES)] == []
    assert any("informed" in factor for factor in factors) == (name == "informed")
