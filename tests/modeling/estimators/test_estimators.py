import textwrap

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize_scalar

from modeling.errors import ModelingError
from modeling.estimators.catalogue import Model
from modeling.estimators.formulas import EloFormula
from modeling.estimators.logistic import Logistic
from modeling.estimators.persistence import from_bytes, to_bytes
from modeling.estimators.sides import columns_of, exchange_players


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
