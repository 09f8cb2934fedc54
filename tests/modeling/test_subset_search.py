import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from statsmodels.discrete.discrete_model import Logit

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.subset_search import mean_ranks, subset_logits, subsets_of


@pytest.fixture
def matches():
    generator = np.random.default_rng(0)
    terms = generator.normal(size=(600, 3)) * [1, 300, 0.01]
    return terms, generator.random(600) < expit(terms @ [1, 0.002, 0])


def test_four_free_covariates_and_one_of_three_ages_make_63_subsets():
    assert len(set(subsets_of("abcdxyz", "xyz"))) == 2**4 * 4 - 1


@pytest.mark.parametrize(("covariates", "exclusive"), [("", ""), ("abcdefghijklm", ""), ("ab", "bc")])
def test_a_senseless_search_is_refused(covariates, exclusive):
    with pytest.raises(ModelingError):
        subsets_of(covariates, exclusive)


def test_every_subset_s_coefficients_are_those_of_statsmodels(matches):
    terms, won = matches
    is_used = np.array([[name in subset for name in "abc"] for subset in subsets_of("abc")])
    for used, coefficients in zip(is_used, subset_logits(terms, won, is_used), strict=True):
        assert coefficients[used] == pytest.approx(Logit(won, terms[:, used]).fit(disp=False).params, rel=1e-6)
        assert not coefficients[~used].any()


def test_a_repeated_or_constant_term_changes_no_forecast(matches):
    terms, won = matches
    padded = np.column_stack([terms[:, 0], 2 * terms[:, 0], np.zeros(len(won))])
    alone, together = subset_logits(padded, won, np.array([[True, False, False], [True, True, True]]))
    assert padded @ together == pytest.approx(padded @ alone)


def test_ranks_are_averaged_over_ties_and_then_over_measures():
    scores = pd.DataFrame({"accuracy": [0.7, 0.7, 0.6], "likelihood": [0.6, 0.5, 0.7], "brier": [0.1, 0.2, 0.3]})
    assert mean_ranks(scores).tolist() == pytest.approx([(1.5 + 2 + 1) / 3, (1.5 + 3 + 2) / 3, (3 + 1 + 3) / 3])
