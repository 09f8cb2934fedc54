"""A Dask scheduler and two worker processes, all on loopback."""

import json
import socket
import sys
import time
from contextlib import ExitStack, chdir
from itertools import accumulate
from pathlib import Path
from queue import SimpleQueue
from types import SimpleNamespace

import pytest
from distributed import Client
from pandas.testing import assert_frame_equal

from courtcast.flows.backtests import cluster as clusters
from courtcast.flows.backtests.backtesting import BacktestPlan, fold_snapshots, run_backtest
from courtcast.flows.backtests.cluster import Cluster, PackedCall, find_cluster
from courtcast.flows.backtests.folds import FoldRunner
from courtcast.flows.backtests.subset_searching import Search, search_subsets
from courtcast.flows.tethered import child_process
from courtcast.modeling.estimators.catalogue import MODELS
from courtcast.modeling.subset_search import subsets_of
from courtcast.serving.fitting import FoldReader
from courtcast.serving.model_choice import choose_models
from courtcast.warehouse import feature_states, snapshots
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.publishing import drafting
from tests.conftest import Home

ROOT = Path(__file__).parents[2]
# Dask serves HTTP even without its dashboard, by default on every interface.
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
STALLING = """
[models.stalling]
estimator = "tests.flows.stalling.StallingRegression"
features = ["elo"]
"""
NAMES = ["elo", "logistic", "xgboost", "blend", "forest", "stalling"]
PLAN = BacktestPlan(seasons=[2023, 2024])


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dask")
    settings = {
        "PYTHONPATH": str(ROOT),
        "STALL_TICKET": str(folder / "ticket"),
        "DASK_TEMPORARY_DIRECTORY": str(folder),
    }
    with ExitStack() as stack:

        def start(name, *arguments):
            log = folder / f"{name}.log"
            return stack.enter_context(child_process("dask", [*arguments, *ON_LOOPBACK], settings, log, folder))

        card = folder / "scheduler.json"
        start("scheduler", "scheduler", "--port", "0", "--scheduler-file", str(card))
        address = json.loads(wait_until(lambda: card.exists() and card.read_text()))["address"]
        with pytest.raises(CourtcastError) as without_workers:
            find_cluster(address)
        workers = [start(name, "worker", address, "--no-nanny", "--nthreads", "1") for name in ("one", "other")]
        client = stack.enter_context(Client(address, set_as_default=False))
        client.wait_for_workers(2, timeout=180)
        yield SimpleNamespace(
            address=address,
            client=client,
            workers={worker.pid: worker for worker in workers},
            folder=folder,
            without_workers=str(without_workers.value),
        )


@pytest.fixture(scope="module")
def user(before, tmp_path_factory):
    """The small tour, with the predictions of a backtest in this process."""
    home = Home(tmp_path_factory.mktemp("user")).copy_of(before)
    with (home.folder / "courtcast.toml").open("a") as settings:
        settings.write(STALLING)
    with chdir(home.folder), drafting(home.warehouse) as draft:
        models = choose_models(NAMES)
        state = feature_states.take_state(draft.connection, feature_states.scopes(draft.connection))
        local = run_backtest(draft, state, models, PLAN, FoldRunner())
        draft.publish()
    return SimpleNamespace(home=home, models=models, state=state, local=local)


@pytest.fixture
def draft(user):
    with drafting(user.home.warehouse) as draft:
        yield draft


@pytest.fixture
def connection(draft):
    return draft.connection


@pytest.fixture
def on_cluster(dask):
    return FoldRunner(find_cluster(dask.address))


def test_a_fold_has_the_snapshot_s_rows_and_only_the_columns_that_are_read(user, connection):
    reader = FoldReader(connection, [MODELS["elo"], MODELS["market_recalibrated"]])
    for snapshot in user.local.folds:
        fold, training = reader.read(snapshot), snapshots.training_rows(connection, snapshot)
        assert {"player1_elo", "player2_market_probability"} < set(fold.training.features)
        assert fold.training.features.shape[1] == 7 and "match_id" not in fold.training.matches
        for narrow, whole in (
            (fold.training, training),
            (fold.training.other_tour, training.other_tour),
            (fold.held_out, snapshots.held_out_rows(connection, snapshot)),
        ):
            assert_frame_equal(narrow.features, whole.features[narrow.features.columns], check_exact=True)
            assert_frame_equal(narrow.matches, whole.matches[narrow.matches.columns])


def test_a_backtest_gives_exactly_the_local_predictions(dask, user, draft, on_cluster):
    found = run_backtest(draft, user.state, user.models, PLAN, on_cluster)
    assert set(found.predictions.model) == set(NAMES)
    assert_frame_equal(found.predictions, user.local.predictions, check_exact=True)
    tasks_done = dask.client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert min(tasks_done.values()) > 0


def test_a_search_gives_exactly_the_local_forecasts_with_few_folds_in_flight(user, connection, on_cluster, monkeypatch):
    folds = fold_snapshots(connection, user.state, BacktestPlan("expanding-tournaments", [2024]))[:6]
    searches = {"linear": Search(MODELS["linear_logit"], subsets_of(["elo", "log_rank", "age"]))}
    local = search_subsets(connection, folds, searches, FoldRunner())["linear"]
    steps, read, next_of = [], FoldReader.read, Cluster.next_of
    monkeypatch.setattr(FoldReader, "read", lambda *given: steps.append(1) or read(*given))
    monkeypatch.setattr(Cluster, "next_of", lambda *given: steps.append(-1) or next_of(*given))
    found = search_subsets(connection, folds, searches, on_cluster)["linear"]
    assert_frame_equal(found.forecasts, local.forecasts, check_exact=True)
    assert len(steps) == 12 and max(accumulate(steps)) <= 3


def test_an_unusable_cluster_is_explained(dask, monkeypatch):
    assert "has no workers" in dask.without_workers
    with pytest.raises(CourtcastError, match="not a Dask scheduler's address"):
        find_cluster("http://127.0.0.1:8787/status")
    with socket.socket() as deaf, monkeypatch.context() as patch:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}"
        patch.setattr(clusters, "get_client", lambda **options: SimpleNamespace(api_url=f"http://{place}/api"))
        with pytest.raises(CourtcastError, match=r"cannot reach Prefect's server.*PREFECT_API_URL"):
            find_cluster(dask.address)
        patch.setattr(clusters, "ANSWER_SECONDS", 0.2)
        with pytest.raises(CourtcastError, match="No Dask scheduler answers"):
            find_cluster(f"tcp://{place}")
    monkeypatch.setitem(sys.modules, "prefect_dask", None)
    with pytest.raises(CourtcastError, match=r"courtcast\[cluster\]"):
        find_cluster(dask.address)


def test_a_worker_with_other_code_is_refused(dask, monkeypatch):
    worker = min(dask.client.nthreads())
    dask.client.run(exec, "import sys; sys.modules['courtcast.flows.backtests.cluster'] = None", {}, workers=[worker])
    with pytest.raises(CourtcastError, match=f"{worker} lacks courtcast"):
        find_cluster(dask.address)
    dask.client.run(exec, "import sys; del sys.modules['courtcast.flows.backtests.cluster']", {}, workers=[worker])

    newer = clusters.versions() | {"courtcast": "99.0"}
    monkeypatch.setattr(clusters, "versions", lambda: newer)
    with pytest.raises(CourtcastError, match=r"has courtcast .*, and this command has 99\.0"):
        find_cluster(dask.address)
    with pytest.raises(CourtcastError, match="A worker has courtcast"):
        dask.client.submit(PackedCall(dict)).result()


# The last two use the workers up.


def test_the_command_survives_a_worker_killed_in_the_middle_of_a_fold(dask, user, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    (dask.folder / "ticket").touch()
    arguments = ("backtest", "--models", ",".join(NAMES), "--seasons", "2023-2024", "--cluster", dask.address)
    with user.home.start(*arguments) as command:
        stalled = wait_until(lambda: list(dask.folder.glob("stalled-*")) or command.poll() is not None)
        assert command.poll() is None, command.stderr.read()
        victim = dask.workers.pop(int(stalled[0].name.removeprefix("stalled-")))
        assert victim.poll() is None
        victim.kill()
        errors = command.communicate(timeout=300)[1]
    assert command.returncode == 0 and "Traceback" not in errors, errors
    assert len(dask.client.nthreads()) == 1

    def stored(run_id):
        return user.home.query(f"""
            select model, fold, match_id, p_player1, trained_through from store.predictions
            where run_id = {run_id} and model != 'market_recalibrated' order by all
        """)

    assert_frame_equal(stored("(select max(run_id) from store.runs)"), stored(user.local.run_id), check_exact=True)


def test_folds_do_not_wait_for_ever_once_every_worker_has_gone(dask, monkeypatch):
    for worker in dask.workers.values():
        worker.kill()
    monkeypatch.setattr(clusters, "NO_WORKER_SECONDS", 0.05)
    with pytest.raises(CourtcastError, match="lost all its workers"):
        Cluster(dask.address, 2).next_of(SimpleQueue())
