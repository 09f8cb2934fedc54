import pandas as pd
import pytest

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.estimators.catalogue import DEFAULT_MODELS, MODELS
from courtcast.serving.model_choice import choose_models
from courtcast.warehouse.errors import CourtcastError

TREE = 'estimator = "sklearn.tree.DecisionTreeClassifier"'


@pytest.fixture
def configure(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *lines: (tmp_path / "courtcast.toml").write_text("\n".join(["[models.mine]", *lines]))


def test_a_variation_joins_the_default_models(configure):
    configure('base = "logistic"', "params = {penalty = 3.0}", 'add_features = ["wins_lately"]')
    models = choose_models([])
    assert list(models) == [*DEFAULT_MODELS, "mine"]
    assert models["mine"].estimator.penalty == 3
    assert models["mine"].estimator.features == (*MODELS["logistic"].estimator.features, "wins_lately")


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([], "give either `estimator`"),
        (['estimator = "sklearn.tree.Shrub"'], "Shrub"),
        (['estimator = "sklearn.linear_model.Ridge"'], "not a scikit-learn classifier"),
        ([TREE, "params = {depth = 3}"], "depth"),
    ],
)
def test_a_mistake_in_a_model_is_named(configure, lines, words):
    configure(*lines)
    with pytest.raises(CourtcastError, match=f"model mine: .*{words}"):
        choose_models(["mine"])


def test_a_value_that_the_classifier_refuses_is_named(configure):
    configure(TREE, "params = {max_depth = -1}", 'features = ["lead_diff"]')
    with pytest.raises(ModelingError, match=r"DecisionTreeClassifier could not be fitted: .*max_depth"):
        choose_models(["mine"])["mine"].estimator.fit(pd.DataFrame({"lead_diff": [1, -1]}), [True, False])
