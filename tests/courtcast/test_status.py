import json
import os
import subprocess
import sys
from datetime import date
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner
from filelock import FileLock

from courtcast.cli.main import courtcast
from courtcast.status import survey

WAREHOUSE = Path("courtcast.duckdb")
RESULTS = "date,winner,loser\n2024-05-13,Ada Quill,Bea Marsh\n"


@pytest.fixture(autouse=True)
def _at_home(home, monkeypatch):
    monkeypatch.chdir(home.folder)


def invoke(*arguments):
    return CliRunner().invoke(courtcast, arguments)


def problems(today=date(2024, 12, 1)):
    return {subject: f"{state} > {remedy}" for subject, state, remedy in survey(WAREHOUSE, today) if remedy}


def alter(statement):
    with duckdb.connect(WAREHOUSE) as connection:
        connection.execute(statement)


def test_without_a_warehouse_it_says_what_to_run_and_makes_nothing(home):
    result = invoke("status")
    assert result.exit_code == 0 and "courtcast run PATH" in result.stdout
    assert invoke("status", "--check").exit_code == 1
    assert list(home.folder.iterdir()) == []


def test_a_finished_warehouse_needs_nothing_and_no_pandas(demo):
    script = """if True:
        import sys, courtcast.cli.main
        courtcast.cli.main.courtcast(["status", "--check", "--format", "json"], standalone_mode=False)
        assert not {"pandas", "numpy", "prefect", "dbt"} & set(sys.modules)
    """
    output = subprocess.check_output([sys.executable, "-c", script], cwd=demo.folder)
    states = {row["subject"]: row["state"] for row in json.loads(output)}
    count = demo.value("select count(*) from analytics.matches where tour = 'wta'")
    assert states["Results, wta"].startswith(f"{count:,} from 2017") and "SIMULATED" in states["Warehouse"]


def test_loaded_files_are_watched_for_changes_but_not_for_touches_or_strangers():
    Path("club").mkdir()
    (file := Path("club/2024.csv")).write_text(RESULTS)
    assert invoke("ingest", "club", "--no-link").exit_code == 0
    os.utime(file, (0, 0))
    Path("club/fees.csv").write_text("member,fee\nAda,10\n")
    assert problems().keys() == {"Features", "Models"} and "not built > Run `courtcast run`" in problems()["Features"]
    Path("club/2025.csv").write_text(RESULTS.replace("13", "14"))
    assert problems()["Files"].startswith("not loaded yet: 2025.csv")
    file.write_text(RESULTS.replace("13", "15"))
    assert problems()["Files"].startswith("changed since they were loaded: 2024.csv >")


@pytest.mark.parametrize(
    ("statement", "subject", "words"),
    [
        ("delete from store.models", "Models", "none trained > Run `courtcast train`"),
        ("update store.runs set build_number = 0", "Models", "before the last build > Run `courtcast train`"),
        ("update store.builds set stage = 'linking'", "Features", "before the last files"),
        ("update store.builds set project_hash = null, has_passed_gate = false", "Features", "unchecked"),
    ],
)
def test_a_step_that_is_left_is_named(demo_copy, statement, subject, words):
    alter(statement)
    assert problems().keys() == {subject} and words in problems()[subject]


def test_a_new_feature_or_model_is_noticed(demo_copy):
    Path("courtcast.toml").write_text('[models.mine]\nbase = "logistic"')
    assert "untrained: mine" in problems()["Models"]
    Path("features").mkdir()
    Path("features/mine.sql").write_text("select 1")
    assert "have changed" in problems()["Features"]
    assert invoke("status").stdout.endswith("Next:\n  Run `courtcast retrain` to bring the warehouse up to date.\n")


def test_real_results_go_stale_after_sixty_days(demo_copy):
    assert problems(date(2030, 1, 1)) == {}
    alter("""
        update raw.files set is_simulated = false;
        update core.matches set match_date = date '2024-12-01' where season = 2024
    """)
    assert problems(date(2025, 1, 30)) == {}
    assert problems(date(2025, 1, 31)).keys() == {"Results, atp", "Results, wta"}


def test_a_failed_retrain_is_shown_with_its_step_and_cause_until_one_succeeds(demo_copy):
    Path("2025.xlsx").write_bytes(b"PK\x03\x04 cut off")
    cause = str(invoke("retrain", "2025.xlsx").exception)
    assert "2025.xlsx" in cause and f"FAILED at `ingest`\n{cause}" in problems()["Last retrain"]
    assert cause in Path(".courtcast/courtcast.duckdb/retrain.log").read_text()
    assert invoke("retrain").exit_code == 0 and problems() == {}


def test_an_unfinished_retrain_was_killed_unless_its_lock_is_held():
    (folder := Path(".courtcast/courtcast.duckdb")).mkdir(parents=True)
    (folder / "last-retrain.json").write_text('{"started_at": "2024-12-01 06:00:00", "step": "snapshot"}')
    assert "killed at `snapshot`" in problems()["Last retrain"]
    with FileLock(folder / "retrain.lock"):
        assert "still running" in invoke("status").stdout
