import pytest

from courtcast.serving.model_choice import choose_models
from courtcast.warehouse.errors import CourtcastError


def ensemble_of(members, tmp_path, monkeypatch):
    (tmp_path / "courtcast.toml").write_text(f'[models.mine]\nbase = "ensemble"\nparams = {{ members = {members} }}')
    monkeypatch.chdir(tmp_path)
    return choose_models(["mine"])["mine"].estimator


def test_an_ensemble_s_members_are_named(tmp_path, monkeypatch):
    ensemble = ensemble_of(["lasso", "xgboost"], tmp_path, monkeypatch)
    assert [type(member).__name__ for member in ensemble.members] == ["PlayerLasso", "BoostedTrees"]


@pytest.mark.parametrize("members", [[], ["elo"], ["fundamental"], ["laso"]])
def test_a_member_that_cannot_serve_is_refused(members, tmp_path, monkeypatch):
    with pytest.raises(CourtcastError, match="model mine: an ensemble's members are a list from logistic"):
        ensemble_of(members, tmp_path, monkeypatch)
