import io
import json

import pandas as pd
import pytest
from click.testing import CliRunner
from PIL import Image

from courtcast.cli.main import courtcast
from courtcast.modeling.metrics import log_loss
from courtcast.serving.explanations.subjects import fit_subject
from courtcast.serving.figures.bars import draw_reasons
from courtcast.serving.figures.page import Page
from courtcast.warehouse.database import reading


def invoke(demo, *arguments):
    """In this process, which saves the imports of a new one."""
    return CliRunner().invoke(courtcast, ["--warehouse", str(demo.warehouse), *map(str, arguments)])


@pytest.mark.parametrize("options", [[], ["--odds", "1.5", "2.7"], ["--model", "xgboost"]])
def test_the_reasons_add_up_to_predict_s_forecast(demo, options):
    players = demo.query("select player1_name, player2_name from analytics.matches order by match_date desc, 1").iloc[0]
    match = [*players, "--surface", "clay", "--format", "json", *options]
    [forecast] = json.loads(invoke(demo, "predict", *match).stdout)
    shares = [reason["contribution"] for reason in json.loads(invoke(demo, "explain", *match).stdout)]
    assert 0.5 + sum(shares) == pytest.approx(forecast["p_player1"], abs=1e-6)


def test_the_model_explained_is_the_backtest_s(demo):
    with reading(demo.warehouse) as connection:
        subject = fit_subject(connection, "logistic", "wta", None)
    stored = demo.value(f"""
        select avg(-ln(if(player1_won, p_player1, 1 - p_player1))) from analytics.latest_predictions
        where model = 'logistic' and tour = 'wta' and season = {subject.season} and status = 'completed'
    """)
    forecasts = subject.estimator.predict_proba(subject.held_out)[:, 1]
    assert log_loss(subject.player1_won, forecasts) == pytest.approx(stored, abs=1e-6)


def test_out_draws_every_view_that_applies_and_the_importances_are_kept(demo_copy):
    result = demo_copy.run("explain", "--model", "lasso", "--out", "a/b", "--format", "csv")
    printed = pd.read_csv(io.StringIO(result.stdout))
    assert "player effects" in printed.feature.tolist()
    assert "SIMULATED" in result.stderr
    figures = sorted((demo_copy.folder / "a/b").iterdir())
    assert [path.stem for path in figures] == ["calibration", "dependence", "heat-map", "importance", "paths"]
    for path in figures:
        with Image.open(path) as image:
            assert "SIMULATED" in image.info["Comment"]
    stored = demo_copy.query("from analytics.importances where is_latest and model = 'lasso' and tour = 'atp'")
    assert dict(zip(stored.feature, stored.importance, strict=True)) == pytest.approx(
        dict(zip(printed.feature, printed.importance, strict=True))
    )


def test_no_store_changes_nothing(demo_copy):
    before = demo_copy.warehouse.stat().st_mtime_ns
    assert "importance" in invoke(demo_copy, "explain", "--model", "elo", "--no-store").stdout
    assert demo_copy.warehouse.stat().st_mtime_ns == before


def test_show_draws_one_view(demo, tmp_path):
    result = invoke(demo, "explain", "--model", "spline_logit", "--show", "splines", "--out", tmp_path)
    assert result.stdout.split()[:6] == ["term", "value", "effect", "lower", "upper", "edf"]
    assert [path.name for path in tmp_path.iterdir()] == ["splines.png"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--model elo --show coefficients", "not linear"),
        ("--model elo --show splines", "spline_logit"),
        ("--model elo --show paths", "lasso"),
        ("--model elo --show heat-map", "two of the model's features"),
        ("--model elo --show dependence --features age", "It reads elo"),
        ("--model elo --season 1900", "can be held out"),
        ("--tour other", "No other features"),
        ("--features elo", "goes with"),
        ("Ada --surface clay", "two players"),
        ("Ada Bea --surface clay --show paths", "without players"),
    ],
)
def test_what_cannot_be_explained_is_said(demo, arguments, words):
    result = invoke(demo, "explain", *arguments.split())
    assert result.exit_code != 0
    assert words in f"{result.stderr}{result.exception}"


def test_a_name_is_not_read_as_a_formula(tmp_path):
    name = r"$\nonsense{$"
    draw_reasons(pd.DataFrame({"feature": [name], "contribution": 0.1}), name, Page(tmp_path / "a.png", name, False))
    with Image.open(tmp_path / "a.png") as image:
        assert "Comment" not in image.info
