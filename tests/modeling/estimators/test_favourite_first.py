import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.estimators.favourite_first import FavouriteFirst
from courtcast.modeling.estimators.sides import exchange_players

FEATURES = ("log_rank_diff", "odds", "is_wta")


@pytest.fixture
def matches():
    generator = np.random.default_rng(0)
    odds = generator.uniform(1.1, 4, (2, 600))
    columns = {"log_rank_diff": -generator.exponential(size=600), "player1_odds": odds[0], "player2_odds": odds[1]}
    favourites = pd.DataFrame(columns | {"is_wta": generator.integers(2, size=600)}, dtype=float)
    won = generator.random(600) < expit(1 - favourites["is_wta"] + odds[1] - odds[0]).to_numpy()
    is_first = generator.random(600) < 0.5
    shuffled = pd.concat([favourites[is_first], exchange_players(favourites[~is_first])]).sort_index()
    return favourites, won, shuffled, is_first


def test_it_is_the_classifier_on_matches_listed_favourite_first(matches):
    favourites, won, shuffled, is_first = matches
    classifier = LogisticRegression(C=1e9, tol=1e-10, max_iter=1000)
    ours = FavouriteFirst(classifier, FEATURES, ("odds",)).fit(shuffled, won == is_first).predict_proba(shuffled)[:, 1]
    inputs = favourites.assign(player1_odds=1 / favourites["player1_odds"], player2_odds=1 / favourites["player2_odds"])
    assert np.where(is_first, ours, 1 - ours) == pytest.approx(
        classifier.fit(inputs, won).predict_proba(inputs)[:, 1], abs=1e-5
    )


def test_exchanging_the_players_gives_the_complement_even_at_equal_ranks(matches):
    favourites, won, shuffled, _ = matches
    model = FavouriteFirst(LinearSVC(), FEATURES).fit(favourites, won)
    shuffled.loc[:10, "log_rank_diff"] = 0
    assert model.predict_proba(exchange_players(shuffled))[:, 0] == pytest.approx(model.predict_proba(shuffled)[:, 1])


def test_it_needs_the_ranks(matches):
    with pytest.raises(ModelingError, match="log_rank_diff"):
        FavouriteFirst(LinearSVC(), ("odds",)).fit(*matches[:2])
