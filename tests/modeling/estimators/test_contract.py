"""What every model must do."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.base import clone, is_classifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import NotFittedError
from sklearn.metrics import log_loss
from sklearn.model_selection import TimeSeriesSplit, cross_val_score
from sklearn.svm import LinearSVC

from courtcast.modeling.estimators.any_classifier import AnyClassifier
from courtcast.modeling.estimators.catalogue import MODELS, Model
from courtcast.modeling.estimators.ensemble import Ensemble
from courtcast.modeling.estimators.forecaster import LinearForm
from courtcast.modeling.estimators.inputs import SETTING_FEATURES
from courtcast.modeling.estimators.persistence import from_bytes, to_bytes
from courtcast.modeling.estimators.sides import exchange_players
from courtcast.modeling.estimators.terms import factors_of


def invented_matches(count, seed):
    """Every feature is the player's strength plus noise, on a scale that suits its name."""
    generator = np.random.default_rng(seed)
    strength = generator.normal(size=(2, count))
    lead = strength[0] - strength[1]
    columns = {}
    for name in sorted({name for model in MODELS.values() for name in factors_of(model.estimator.features)}):
        if name in (*SETTING_FEATURES, "court_speed", "is_wta"):
            columns[name] = generator.integers(2, size=count)
        elif name.endswith("_diff"):
            columns[name] = lead + generator.normal(size=count)
        else:
            for side in (1, 2):
                columns[f"player{side}_{name}"] = strength[side - 1] + generator.normal(size=count)
    for side, sign in ((1, 1), (2, -1)):
        columns[f"player{side}_elo"] = 1500 + 150 * strength[side - 1]
        for method in ("market", "power", "shin"):
            columns[f"player{side}_{method}_probability"] = expit(sign * lead)
        columns[f"player{side}_rank"] = np.exp(4 - strength[side - 1])
    players = {f"player{side}_id": (4 * strength[side - 1]).round().astype(str) for side in (1, 2)}
    return pd.DataFrame(columns, dtype=np.float32).assign(**players), generator.random(count) < expit(lead)


X, y = invented_matches(1500, seed=1)
NEW_X, NEW_Y = invented_matches(500, seed=2)


def quick(estimator):
    """The same model with less searching."""
    if isinstance(estimator, Ensemble):
        return clone(estimator).set_params(members=[quick(member) for member in estimator.members])
    less = {"inner_folds": 2, "tuning_matches": 300, "estimator__classifier__n_estimators": 25}
    return clone(estimator).set_params(**{name: less[name] for name in less.keys() & estimator.get_params().keys()})


ESTIMATORS = {name: quick(model.estimator) for name, model in MODELS.items()} | {
    "ensemble with players": Ensemble([MODELS["surface_lasso"].estimator, MODELS["logistic"].estimator], ["elo"]),
    "any forest": AnyClassifier(RandomForestClassifier(20, max_depth=4), ("elo", "age", "best_of")),
    "any classifier without probabilities": AnyClassifier(LinearSVC(), ("elo", "age", "best_of")),
}


@pytest.fixture(scope="module", params=list(ESTIMATORS))
def fitted(request):
    return clone(ESTIMATORS[request.param]).fit(X, y)


def test_is_a_scikit_learn_classifier(fitted):
    assert is_classifier(fitted)
    assert list(fitted.classes_) == [False, True]
    with pytest.raises(NotFittedError):
        clone(fitted).predict_proba(X)
    assert cross_val_score(clone(fitted), X, y, cv=TimeSeriesSplit(2), scoring="roc_auc").min() > 0.6


def test_gives_probabilities_that_beat_a_coin(fitted):
    probabilities = fitted.predict_proba(NEW_X)
    assert probabilities.shape == (500, 2)
    assert ((probabilities > 0) & (probabilities < 1)).all()
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)
    np.testing.assert_array_equal(fitted.predict(NEW_X), probabilities[:, 1] > 0.5)
    assert log_loss(NEW_Y, probabilities) < 0.66


def test_exchanging_the_players_gives_the_complement(fitted):
    exchanged = fitted.predict_proba(exchange_players(NEW_X))[:, 1]
    np.testing.assert_allclose(exchanged, 1 - fitted.predict_proba(NEW_X)[:, 1], atol=1e-12)


def test_reads_only_its_declared_features(fitted):
    refitted = clone(fitted).fit(X.assign(result_diff=y * 2.0 - 1), y)
    np.testing.assert_array_equal(
        refitted.predict_proba(NEW_X.assign(result_diff=NEW_Y * 2.0 - 1)), fitted.predict_proba(NEW_X)
    )


def test_a_forecast_depends_on_its_own_row_alone(fitted):
    reordered = NEW_X[7:8][NEW_X.columns[::-1]]
    np.testing.assert_allclose(fitted.predict_proba(reordered), fitted.predict_proba(NEW_X)[7:8], atol=1e-12)


@pytest.mark.filterwarnings("ignore:n_components > n_samples", "ignore:Using the fractional value max_samples")
def test_copes_with_missing_ages_and_a_one_sided_handful(fitted):
    ageless = X.assign(player1_age=np.nan, player2_age=np.nan)
    refitted = clone(fitted).fit(ageless[:20], np.ones(20, bool))
    assert np.isfinite(refitted.predict_proba(ageless)).all()


def test_survives_being_stored(fitted):
    loaded = from_bytes(to_bytes(Model(fitted))).estimator
    np.testing.assert_array_equal(loaded.predict_proba(NEW_X), fitted.predict_proba(NEW_X))


def test_a_logit_forecasts_the_same_from_its_stored_numbers(fitted):
    form = Model(fitted).linear_form()
    assert (form is not None) == (
        type(fitted).__name__ in ("AnchoredLogit", "Logistic", "LinearLogit", "ElasticNetLogit")
    )
    if form:
        from_numbers = LinearForm.from_json(form.to_json()).forecast(NEW_X)
        np.testing.assert_array_equal(from_numbers, fitted.predict_proba(NEW_X)[:, 1])
