"""dbt as its users run it, inside the project's folder."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from courtcast.warehouse.builds import STALE_AFTER_DAYS
from tests.small_tour import OWN_TABLES

PROJECT = Path(__file__).parents[2] / "dbt_project"
ANALYTICS = re.compile(r"\banalytics\.(\w+)")


def dbt(home, *arguments):
    paths = {"DBT_TARGET_PATH": home.folder / "target", "DBT_LOG_PATH": home.folder / "logs"}
    environment = {**os.environ, **paths, "COURTCAST_WAREHOUSE": home.warehouse}
    command = [Path(sys.executable).with_name("dbt"), *arguments]
    return subprocess.run(command, cwd=PROJECT, env=environment, capture_output=True, text=True)


def test_before_any_ingest_it_says_what_to_run(home):
    result = dbt(home, "build")
    assert result.returncode != 0 and "courtcast ingest" in result.stdout


def test_a_build_keeps_what_is_stored_and_leaves_the_gate_to_run(demo_copy):
    stored = "select count(*), sum(hash(model, match_id, p_player1)) from analytics.predictions"
    before = demo_copy.query(stored)
    player1, player2 = demo_copy.query("select player1_id, player2_id from analytics.matches limit 1").iloc[0]
    forecast = ("predict", player1, player2, "--surface", "clay")

    # A run that fails leaves nothing to serve from, until a whole one has passed.
    assert dbt(demo_copy, "run", "--select", "ranking_features", "--vars", "unranked_rank: nonsense").returncode == 1
    assert "only part of the warehouse" in demo_copy.run(*forecast, status=1).stderr
    # test_own_project.py runs the unit tests.
    result = dbt(demo_copy, "build", "--exclude", "resource_type:unit_test")
    assert result.returncode == 0 and "WARN=0 ERROR=0 SKIP=0" in result.stdout, result.stdout
    assert demo_copy.query(stored).equals(before)
    assert "fair odds" in demo_copy.run(*forecast).stdout
    log = demo_copy.run("train", "--models", "elo").stderr
    assert "Checking expectations" in log and "Building" not in log

    assert dbt(demo_copy, "docs", "generate").returncode == 0
    manifest = json.loads((demo_copy.folder / "target/manifest.json").read_text())
    assert "model.courtcast.elo_features" in manifest["parent_map"]["model.courtcast.match_features"]
    assert {"exposure.courtcast.report", "exposure.courtcast.forecasting_models"} == manifest["exposures"].keys()
    read = {
        name
        for file in (PROJECT.parent / "courtcast/report/queries").iterdir()
        for name in ANALYTICS.findall(file.read_text())
    }
    assert {ref["name"] for ref in manifest["exposures"]["exposure.courtcast.report"]["refs"]} == {
        f"analytics_{name}" for name in read
    }
    assert manifest["sources"]["source.courtcast.raw.files"]["freshness"]["warn_after"]["count"] == STALE_AFTER_DAYS
    models = [node for node in manifest["nodes"].values() if node["resource_type"] == "model"]
    assert [model["name"] for model in models if not model["description"]] == []
    assert all(model["contract"]["enforced"] for model in models if model["schema"] == "analytics")
    assert demo_copy.query("select feature from analytics.features where description = ''").feature.tolist() == []


def test_a_user_s_tables_are_never_dropped_or_replaced(after, home):
    """They were made before the whole build that `after` has had."""
    assert [after.value(f"from {table}") for table in OWN_TABLES] == [7, 7, 7, 7]

    home.copy_of(after)
    (home.folder / "features" / "mine.sql").write_text("select match_id, 1 as one from {{ ref('match_spine') }}")
    assert "features.mine was not made by courtcast" in home.run("build", status=1).stderr
    assert home.value("from features.mine") == 7
