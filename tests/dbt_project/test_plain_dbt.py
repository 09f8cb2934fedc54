"""dbt as its users run it, inside the project's folder."""

import json
import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[2] / "dbt_project"


def dbt(home, *arguments):
    paths = {"DBT_TARGET_PATH": home.folder / "target", "DBT_LOG_PATH": home.folder / "logs"}
    environment = {**os.environ, **paths, "COURTCAST_WAREHOUSE": home.warehouse}
    command = [Path(sys.executable).with_name("dbt"), *arguments]
    return subprocess.run(command, cwd=PROJECT, env=environment, capture_output=True, text=True)


def test_before_any_ingest_it_says_what_to_run(home):
    result = dbt(home, "build")
    assert result.returncode != 0 and "courtcast ingest" in result.stdout


def test_a_build_passes_its_unit_tests_keeps_what_is_stored_and_leaves_the_gate_to_run(demo_copy):
    stored = "select count(*), sum(hash(model, match_id, p_player1)) from analytics.predictions"
    before = demo_copy.query(stored)
    result = dbt(demo_copy, "build")
    assert result.returncode == 0 and "WARN=0 ERROR=0 SKIP=0" in result.stdout, result.stdout
    assert demo_copy.query(stored).equals(before)
    log = demo_copy.run("train", "--models", "elo").stderr
    assert "Checking expectations" in log and "Building" not in log

    assert dbt(demo_copy, "docs", "generate").returncode == 0
    manifest = json.loads((demo_copy.folder / "target/manifest.json").read_text())
    assert "model.courtcast.elo_features" in manifest["parent_map"]["model.courtcast.match_features"]
    models = [node for node in manifest["nodes"].values() if node["resource_type"] == "model"]
    assert [model["name"] for model in models if not model["description"]] == []
    assert demo_copy.query("select feature from analytics.features where description = ''").feature.tolist() == []
