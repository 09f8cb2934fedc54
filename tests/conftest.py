import os
import pickle
import shutil
import subprocess
import sys
import zipfile
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pandas as pd
import pytest
from filelock import FileLock

from courtcast.flows.server import prefect_server
from courtcast.warehouse.publishing import drafting

COURTCAST = Path(sys.executable).with_name("courtcast")


def pytest_configure(config):
    """One Prefect server for all test processes. It is named before any of them starts, or imports Prefect."""
    if "PYTEST_XDIST_WORKER" not in os.environ:
        for name in ("COURTCAST_CLUSTER", "COURTCAST_WAREHOUSE", "PREFECT_API_URL", "PREFECT_HOME"):
            os.environ.pop(name, None)
        config.add_cleanup((stack := ExitStack()).close)
        stack.enter_context(prefect_server(Path(stack.enter_context(TemporaryDirectory()), "tests.duckdb"))).wait()


def without_the_shared_server():
    return {name: value for name, value in os.environ.items() if name not in ("PREFECT_API_URL", "PREFECT_HOME")}


@dataclass(frozen=True)
class Home:
    """A user's folder, with the warehouse in its default place."""

    folder: Path

    @property
    def warehouse(self):
        return self.folder / "courtcast.duckdb"

    def start(self, *arguments, **options):
        return subprocess.Popen(
            [COURTCAST, *map(str, arguments)],
            cwd=self.folder,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            **options,
        )

    def run(self, *arguments, status=0, **options):
        with self.start(*arguments, **options) as process:
            output, errors = process.communicate(timeout=900)
        assert "Traceback" not in errors, errors
        assert process.returncode == status, errors
        return subprocess.CompletedProcess(arguments, status, output, errors)

    def copy_of(self, other):
        shutil.copytree(
            other.folder, self.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("files", "made.*", ".*")
        )
        return self

    def query(self, sql):
        with duckdb.connect(self.warehouse, read_only=True) as connection:
            return connection.sql(sql).df()

    def value(self, sql):
        return self.query(sql).iloc[0, 0]


@dataclass(frozen=True)
class Demo(Home):
    truth: pd.DataFrame
    output: subprocess.CompletedProcess


def made_once(tmp_path_factory, name, make):
    """A folder and what `make` returned for it, shared by all test processes. Tests only read it."""
    root = tmp_path_factory.getbasetemp()
    folder = (root.parent if "PYTEST_XDIST_WORKER" in os.environ else root) / name
    with FileLock(f"{folder}.lock"):
        if not (folder / "made.pickle").exists():
            folder.mkdir()
            made = make(Home(folder))
            (folder / "made.pickle").write_bytes(pickle.dumps(made))
    return folder, pickle.loads((folder / "made.pickle").read_bytes())


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo after `courtcast run`."""
    from courtcast.demo.write import write_demo

    def make(home):
        return write_demo(home.folder / "files"), home.run("run", "files")

    folder, made = made_once(tmp_path_factory, "demo", make)
    return Demo(folder, *made)


@pytest.fixture(scope="session")
def before(tmp_path_factory):
    """A small tour up to `small_tour.cut()`, with a feature and a model of the user's, and stored forecasts."""
    from tests import small_tour

    return Home(made_once(tmp_path_factory, "before", small_tour.first_run)[0])


@pytest.fixture(scope="session")
def retrained(tmp_path_factory, before):
    from tests import small_tour

    return made_once(tmp_path_factory, "after", lambda home: small_tour.retrain(home, before))


@pytest.fixture(scope="session")
def after(retrained):
    """`before`, retrained with the season's rest, a corrected result, changed features and tables of the user's."""
    return Home(retrained[0])


@pytest.fixture(scope="session")
def circuit(tmp_path_factory):
    """Invented professionals at the real calendar's events, up to the eve of `match_week.MONDAY`."""
    from tests import match_week

    return Home(made_once(tmp_path_factory, "circuit", match_week.first_run)[0])


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The wheel, and the sources that it should hold."""
    from tests import wheel

    folder, sources = made_once(tmp_path_factory, "wheel", wheel.build)
    return zipfile.ZipFile(*folder.glob("dist/*.whl")), sources


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


@pytest.fixture
def demo_copy(demo, home):
    shutil.copy(demo.warehouse, home.warehouse)
    return home


@pytest.fixture
def draft(demo_copy):
    with drafting(demo_copy.warehouse) as draft:
        yield draft
