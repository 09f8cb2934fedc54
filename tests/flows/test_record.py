"""What Prefect keeps of a run, as `courtcast ui` shows it, and what Prefect's retries do."""

import json
import shutil
from types import SimpleNamespace

import httpx
import pandas as pd
import pytest

from courtcast.flows.backtests.backtesting import BacktestPlan, fold_snapshots
from courtcast.flows.backtests.folds import FoldCache, FoldRunner
from courtcast.flows.server import _prepare_record
from courtcast.warehouse import feature_states
from tests.conftest import without_the_shared_server


def test_the_page_has_an_earlier_command_s_run_with_its_tasks_logs_and_artifacts(before, home):
    record = ".courtcast/courtcast.duckdb/prefect"
    shutil.copytree(before.folder / record, home.folder / record)
    with home.start("ui", env=without_the_shared_server()) as process:
        try:
            with httpx.Client(
                base_url=process.stdout.readline().strip(), trust_env=False, follow_redirects=True
            ) as site:
                assert site.base_url.host == "127.0.0.1" and "<html" in site.get("/").text
                [run], tasks, logs, artifacts = (
                    site.post(f"/api/{kind}/filter").json() for kind in ("flow_runs", "task_runs", "logs", "artifacts")
                )
        finally:
            process.kill()
    assert (run["name"], run["state_name"]) == ("run-2023-2024-elo-logistic-forest", "Completed")
    assert (run["parameters"]["paths"], run["parameters"]["seasons"]) == (["files"], [2023, 2024])
    assert {task["name"] for task in tasks if task["state_name"] == "Completed"} == {
        *("ingest", "dbt build", "gate", "snapshot", "atp-2023", "atp-2024", "wta-2023", "wta-2024"),
        *("store and check predictions", "score", "train", "publish"),
    }
    assert "Building with dbt" in [line["message"] for line in logs]
    tables = {artifact["key"]: pd.DataFrame(json.loads(artifact["data"])) for artifact in artifacts}
    board = before.query("from analytics.leaderboard where slice_by = 'all' order by tour, log_loss")
    assert tables["leaderboard"].log_loss.tolist() == pytest.approx(board.log_loss.tolist(), abs=1e-4)
    assert len(tables["gate-inputs"]) + len(tables["gate-predictions"]) == len(before.query("from store.gate_results"))


@pytest.mark.parametrize(
    ("files", "kept"),
    [
        (["prefect/prefect.db"], ["prefect.db"]),
        (["prefect/prefect.db", "prefect/prefect.db-wal", "prefect/unfinished"], ["unfinished"]),
        (["schedule/prefect.db", "schedule/prefect.db-wal"], ["prefect.db", "prefect.db-wal"]),
    ],
    ids=["whole", "killed while it was being made", "a released schedule's"],
)
def test_only_a_half_made_record_is_dropped(tmp_path, files, kept):
    for name in files:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    _prepare_record(tmp_path / "prefect", SimpleNamespace(enter_context=lambda lock: None))
    assert sorted(file.name for file in (tmp_path / "prefect").iterdir()) == kept


@pytest.mark.parametrize(("error", "attempts"), [(MemoryError, 3), (ValueError, 1)])
def test_a_fold_is_tried_again_only_if_its_failure_may_pass(draft, error, attempts):
    state = feature_states.take_state(draft.connection, feature_states.scopes(draft.connection, only_tour="atp"))
    tried = []

    def compute(fold):
        tried.append(fold)
        raise error

    with pytest.raises(error):
        FoldRunner().map(
            compute, SimpleNamespace(read=str), fold_snapshots(draft.connection, state, BacktestPlan())[:1]
        )
    assert len(tried) == attempts


def test_a_cached_fold_that_a_kill_cut_short_is_computed_again(draft, tmp_path):
    state = feature_states.take_state(draft.connection, feature_states.scopes(draft.connection, only_tour="atp"))
    folds, read = fold_snapshots(draft.connection, state, BacktestPlan())[:2], []
    reader = SimpleNamespace(read=lambda snapshot: read.append(snapshot) or [snapshot.fold])
    runner = FoldRunner(cache=FoldCache(tmp_path / "cache", "inputs"))
    first = runner.map(pd.DataFrame, reader, folds)
    file = min((tmp_path / "cache").iterdir())
    file.write_bytes(file.read_bytes()[:200])
    assert pd.concat(runner.map(pd.DataFrame, reader, folds)).equals(pd.concat(first)) and len(read) == 3
