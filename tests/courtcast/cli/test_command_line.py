import json
import signal
import subprocess
import sys
import time

import psutil
import pytest

CLUB = """Date,Tournament,Surface,Round,Winner,Loser,Score
2024-05-13,Spring Cup,Clay,SF,Ada Quill,Bea Marsh,6-3 6-4
2024-05-13,Spring Cup,Clay,SF,Cy O'Dell,=Dee Vane,6-3 3-6 [10-7]
2024-05-14,Spring Cup,Clay,Final,Ada Quill,Cy O'Dell,7-5 6-0
"""


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("missing.csv", None, ["missing.csv"]),
        ("notes.csv", b"a,b\n1,2\n", ["notes.csv"]),
        ("2024.xlsx", b"PK\x03\x04 cut off", ["2024.xlsx"]),
        ("club.csv", b"date,winner,loser\n01/02/2024,Ada Quill,Bea Marsh\n", ["club.csv", "line 2", "--dates"]),
        ("club.csv", b"date,winner,loser,simulated\nsoon,Ada Quill,Bea Marsh,yes\n", ["club.csv line 2", "soon"]),
        ("club.csv", CLUB.encode(), ["club.csv", "simulated"]),
    ],
)
def test_bad_input_is_named_and_changes_nothing(demo_copy, name, content, words):
    if content is not None:
        (demo_copy.folder / name).write_bytes(content)
    before = demo_copy.warehouse.read_bytes()
    message = demo_copy.run("ingest", name, status=1).stderr
    assert [word for word in words if word not in message] == []
    assert demo_copy.warehouse.read_bytes() == before


@pytest.mark.parametrize("command", [["build"], ["backtest"], ["train"], ["sql", "select 1"]])
def test_without_a_warehouse_a_command_says_what_to_run(home, command):
    assert "courtcast run" in home.run(*command, status=1).stderr
    assert not home.warehouse.exists()


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["backtest", "--models", "eloo"], 1, "no model 'eloo'"),
        (["backtest", "--seasons", "2024-2015"], 2, "ends before it starts"),
        (["build", "--warehouse", "analytics.duckdb"], 1, "schema of that name"),
        (["run", "--demo", "files"], 2, "never mix"),
        (["sql", "select nothing from analytics.matches"], 1, "nothing"),
        (["sql", "delete from store.predictions"], 1, "read-only"),
    ],
)
def test_a_mistaken_request_gets_a_message(demo, arguments, status, words):
    assert words in demo.run(*arguments, status=status).stderr


def test_three_club_matches_are_enough_for_a_warehouse(home):
    (home.folder / "club.csv").write_text(CLUB)
    assert "No backtest" in home.run("run", "club.csv", "--warehouse", "Club's data/2024.v2.db").stderr
    (home.folder / "Club's data/2024.v2.db").rename(home.warehouse)
    assert home.value("select count(*) from analytics.matches") == 3
    assert "Ada Quill" in home.run("predict", "ada quill", "O'Dell C.", "--surface", "clay").stdout
    names = "select player_name, -1.5 as number from analytics.players order by 1 limit 2"
    assert home.run("sql", names, "--format", "csv").stdout == "player_name,number\n'=Dee Vane,-1.5\nAda Quill,-1.5\n"
    assert json.loads(home.run("sql", names, "--format", "json").stdout)[0] == {
        "player_name": "=Dee Vane",
        "number": -1.5,
    }


def test_ctrl_c_ends_a_query_that_would_run_for_days(demo_copy):
    query = "from range(100_000_000_000_000) where hash(range) = 1"
    with demo_copy.start("sql", query, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        try:
            # Starting takes a fraction of this much processor time.
            while process.poll() is None and psutil.Process(process.pid).cpu_times().user < 2:
                time.sleep(0.02)
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert (process.returncode, errors.strip()[:11]) == (130, "Interrupted"), errors


def test_a_mistyped_setting_is_an_error_even_where_it_is_not_needed(home):
    (home.folder / "courtcast.toml").write_text("warehous = 'x'")
    assert "Did you mean warehouse" in home.run("status", "--demo", status=1).stderr


def test_no_command_s_help_imports_a_heavy_library():
    script = """if True:
        import sys, courtcast.cli.main as cli
        for name in cli.courtcast.list_commands(None):
            cli.courtcast([name, "--help"], standalone_mode=False)
        print({"dbt", "prefect", "great_expectations", "pandas", "sklearn"} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("\nset()\n")
