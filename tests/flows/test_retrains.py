import json
import multiprocessing
import os
import resource
import signal
import subprocess
import time
from contextlib import chdir, contextmanager, suppress

import duckdb
import numpy as np
import pytest

from courtcast.flows import retrain
from tests.conftest import without_the_shared_server
from tests.flows import doomed_retrain
from tests.small_tour import SETTINGS

RETRAINS = "select count(*) from store.runs where command = 'retrain'"


@pytest.fixture
def untrained(after, home):
    """Built but not yet trained on, so that a retrain has work to do and needs no dbt."""
    with duckdb.connect(home.copy_of(after).warehouse) as connection:
        connection.execute("update store.runs set build_number = 0")
    return home


def retrain_here(home):
    """The flow, as a program calls it."""
    with chdir(home.folder):
        retrain(home.warehouse)


def wait_until(condition, process):
    deadline = time.monotonic() + 600
    while not condition():
        assert process.poll() is None, process.communicate()[1]
        assert time.monotonic() < deadline
        time.sleep(0.1)


def running():
    """The parent of each running process. One that has ended may not have been reaped yet."""
    rows = map(
        str.split,
        subprocess.check_output(["ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "stat="]).decode().splitlines(),
    )
    return {int(pid): int(parent) for pid, parent, state in rows if not state.startswith("Z")}


@contextmanager
def no_orphans_of(process):
    children = {pid for pid, parent in running().items() if parent == process.pid}
    assert children
    yield
    deadline = time.monotonic() + 60
    while children & running().keys():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_of_two_retrains_started_together_one_does_the_work(before, after, retrained):
    _, story = retrained
    assert sorted("Nothing is new" in message for message in story.messages) == [False, True]
    assert after.value(RETRAINS) == 1
    count = "select count(*) from analytics.matches"
    assert story.counts_seen_by_reader == {before.value(count)}
    assert after.value(count) > before.value(count)


def test_a_retrain_fits_the_models_that_were_asked_for(after):
    models = after.query("from analytics.models where run_id = 4 and tour = 'atp'").set_index("model")
    assert sorted(models.index) == ["elo", "forest", "logistic"]
    assert (models.trained_through == after.value("select max(match_date) from core.matches where tour = 'atp'")).all()
    assert models.verdict["forest"] == "the serving model's features have changed"
    assert models.verdict["elo"].startswith("log-loss +0.0000 against run 2")


def test_a_retrain_records_freshness(after):
    health = after.query("from analytics.health where check_name = 'freshness' order by tour")
    assert (health.tour.tolist(), health.is_healthy.tolist()) == (["atp", "wta"], [False, False])
    age = after.value("""
        select (select max(started_at)::date from store.runs) - max(match_date) from core.matches where tour = 'atp'
    """)
    assert health.value[0] == pytest.approx(age, abs=1)


def test_with_nothing_new_a_retrain_does_nothing(after, home):
    assert "Nothing is new" in home.copy_of(after).run("retrain").stderr
    assert home.warehouse.read_bytes() == after.warehouse.read_bytes()


def test_a_worse_model_is_not_promoted(untrained):
    """Deep trees that have learnt their training matches by heart look better on those, and are worse."""
    (untrained.folder / "courtcast.toml").write_text(SETTINGS.replace("max_depth = 3", "bootstrap = false"))
    rows = json.loads(untrained.run("retrain", "--format", "json").stdout)
    assert {(row["model"], row["is_promoted"]) for row in rows} == {
        ("elo", True),
        ("logistic", True),
        ("forest", False),
    }
    assert untrained.value("select max(run_id) from analytics.models where is_serving and model = 'forest'") == 4


def test_a_retrain_killed_at_any_moment_leaves_a_whole_warehouse(untrained):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([doomed_retrain.__name__])

    def run(fatal_line):
        lines_run = context.RawValue("i", 0)
        process = context.Process(target=doomed_retrain.run, args=(untrained.warehouse, fatal_line, lines_run))
        process.start()
        process.join()
        return process.exitcode, lines_run.value

    good = untrained.warehouse.read_bytes()
    _, line_count = run(-1)
    outcomes = []
    # The file is swapped in the last few lines, so they get as many kills as all the rest.
    for line in [*np.linspace(1, line_count - 40, 10), *np.linspace(line_count - 36, line_count - 6, 10)]:
        untrained.warehouse.write_bytes(good)
        assert run(int(line))[0] == -signal.SIGKILL
        is_old = untrained.warehouse.read_bytes() == good
        assert is_old or untrained.value("select count(*) from analytics.models where run_id = 5") == 6
        outcomes.append(is_old)
    assert outcomes[0] and not outcomes[-1]
    untrained.warehouse.write_bytes(good)
    run(line_count // 2)
    assert run(-1)[0] == 0
    assert untrained.value(RETRAINS) == 2


def test_a_retrain_killed_during_the_build_takes_dbt_with_it(before, after, home):
    """`after` has put new files where `before` looks for them."""
    with home.copy_of(before).start("retrain") as process:
        log = home.folder / ".courtcast" / home.warehouse.name / "dbt" / "build.log"
        wait_until(lambda: log.exists() and "Running with dbt" in log.read_text(), process)
        with no_orphans_of(process):
            process.kill()
    assert "Done." not in log.read_text()
    assert home.warehouse.read_bytes() == before.warehouse.read_bytes()


def test_a_full_disk_leaves_the_warehouse_whole(untrained):
    good = untrained.warehouse.read_bytes()

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(good) // 2, len(good) // 2))

    assert "File too large" in untrained.run("retrain", status=1, preexec_fn=fill_disk).stderr
    assert untrained.warehouse.read_bytes() == good
    assert not list(untrained.folder.glob(".courtcast/*/draft/*"))
    retrain_here(untrained)
    assert untrained.value(RETRAINS) == 2


def test_a_failed_expectation_leaves_the_warehouse_whole(untrained):
    def negate_odds():
        with duckdb.connect(untrained.warehouse) as connection:
            connection.execute("""
                update core.odds set player1_odds = -player1_odds;
                update store.builds set has_passed_gate = false
            """)

    negate_odds()
    good = untrained.warehouse.read_bytes()
    assert "player1_odds" in untrained.run("retrain", status=1).stderr
    assert untrained.warehouse.read_bytes() == good
    negate_odds()
    retrain_here(untrained)
    assert untrained.value(RETRAINS) == 2


def test_a_scheduled_retrain_fires_and_ctrl_c_ends_the_schedule(untrained):
    log = untrained.folder / ".courtcast" / untrained.warehouse.name / "retrain.log"
    # As in a terminal: a test run in the background would pass on that Ctrl-C is ignored.
    terminal = {"start_new_session": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with untrained.start("schedule", "--cron", "* * * * * */5", env=without_the_shared_server(), **terminal) as process:
        try:
            wait_until(
                lambda: log.exists() and ("Published" in log.read_text() or "failed" in log.read_text()), process
            )
            assert '"* * * * * */5" (UTC)' in untrained.run("status").stdout
            assert "running already" in untrained.run("schedule", "--cron", "0 6 * * 1", status=1).stderr
            with no_orphans_of(process):
                os.killpg(process.pid, signal.SIGINT)
                messages = process.communicate(timeout=120)[1]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    assert "Published run 5" in log.read_text()
    assert untrained.value(RETRAINS) == 2
    assert "http://127.0.0.1:" in messages and "Traceback" not in messages, messages
    assert process.returncode in (0, 130)
