import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.proportion import proportion_confint

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.estimators.base import MatchClassifier
from courtcast.modeling.explanation.calibration import calibration_table
from courtcast.modeling.explanation.dependence import ice_curves, two_way_dependence
from courtcast.modeling.explanation.importance import permutation_importance
from courtcast.modeling.explanation.reasons import reasons


class Formula(MatchClassifier):
    """One half plus `edge`, which is simple enough to explain by hand."""

    def __init__(self, features, edge):
        self.features = features
        self.edge = edge

    def _probability(self, features):
        return 0.5 + features.eval(self.edge).to_numpy()


def fitted(X, features, edge):
    return Formula(features, edge).fit(X, np.ones(len(X)))


def test_importance_moves_a_pair_together():
    won = np.arange(4000) % 2 == 0
    level = np.random.default_rng(0).normal(size=4000)
    X = pd.DataFrame({"player1_a": level + np.where(won, 1, -1), "player2_a": level, "unused_diff": level})
    table = permutation_importance(fitted(X, ["unused_diff", "a"], "0.3 * (player1_a - player2_a)"), X, won)
    # Every winner had 0.8. Shuffled, half of them have 0.2: a rise of log(4) / 2.
    assert table.feature.tolist() == ["a", "unused_diff"]
    assert table.importance.tolist() == pytest.approx([np.log(2), 0], abs=0.02)


TWO = pd.DataFrame({"player1_a": [1.0, 4.0], "player2_a": [2.0, 2.0], "b_diff": [0.0, 1.0]})
SQUARES = fitted(TWO, ["a", "b_diff"], "0.01 * (player1_a ** 2 - player2_a ** 2) + 0.1 * b_diff")


def test_ice_moves_a_pair_s_difference_and_keeps_its_sum():
    ice = ice_curves(SQUARES, TWO, "a")
    assert ice.index.tolist() == [-1, 2]
    # 0.01 * difference * sum, where the sums are 3 and 6.
    np.testing.assert_allclose(np.sort(ice), [[0.47, 0.54], [0.56, 0.72]])


def test_the_heat_map_has_the_first_feature_in_its_rows():
    np.testing.assert_allclose(two_way_dependence(SQUARES, TWO, "a", "b_diff"), [[0.455, 0.555], [0.59, 0.69]])


@pytest.mark.parametrize(
    ("X", "feature", "words"), [(TWO, "c", "It reads a, b_diff"), (TWO.assign(b_diff=np.nan), "b_diff", "has a value")]
)
def test_a_feature_that_cannot_be_varied_is_named(X, feature, words):
    with pytest.raises(ModelingError, match=words):
        ice_curves(SQUARES, X, feature)


@pytest.mark.parametrize("orders", [200, 2])
def test_reasons_split_an_interaction_evenly(orders):
    match = pd.DataFrame({"player1_a": [3.0], "player2_a": 2.0, "b_diff": 1.0, "c_diff": -1.0, "best_of": 5})
    edge = "0.02 * best_of * (player1_a - player2_a) + 0.06 * (player1_a - player2_a) * b_diff ** 2 + 0.05 * c_diff"
    table = reasons(fitted(match, ["a", "b_diff", "c_diff", "best_of"], edge), match, orders)
    assert table.feature.tolist() == ["a", "c_diff", "b_diff"]
    assert table.contribution.tolist() == pytest.approx([0.13, -0.05, 0.03])


def test_calibration_bins_with_wilson_intervals():
    # The favourites were given 0.61, 0.63, 0.96, 0.98 and 1, and won the first, third and fifth.
    table = calibration_table([False, False, True, True, True, True], [0.39, 0.63, 0.96, 0.02, 1.0, np.nan])
    np.testing.assert_allclose(table[["matches", "forecast", "observed"]], [[2, 0.62, 0.5], [3, 0.98, 2 / 3]])
    np.testing.assert_allclose(table[["lower", "upper"]].T, proportion_confint([1, 2], [2, 3], method="wilson"))
