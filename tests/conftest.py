import os
import pickle
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from filelock import FileLock

COURTCAST = Path(sys.executable).with_name("courtcast")


@pytest.fixture(autouse=True, scope="session")
def _without_the_developer_s_settings():
    with pytest.MonkeyPatch.context() as patch:
        for name in ("COURTCAST_WAREHOUSE", "PREFECT_API_URL", "PREFECT_HOME"):
            patch.delenv(name, raising=False)
        yield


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

    def query(self, sql):
        with duckdb.connect(self.warehouse, read_only=True) as connection:
            return connection.sql(sql).df()

    def value(self, sql):
        return self.query(sql).iloc[0, 0]


@dataclass(frozen=True)
class Demo(Home):
    truth: pd.DataFrame
    output: subprocess.CompletedProcess


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo after `courtcast run`, made once for all test processes. Tests only read it."""
    from flows.demo import write_demo

    root = tmp_path_factory.getbasetemp()
    folder = (root.parent if "PYTEST_XDIST_WORKER" in os.environ else root) / "demo"
    with FileLock(f"{folder}.lock"):
        if not (folder / "made.pickle").exists():
            made = write_demo(folder / "files"), Home(folder).run("run", "files")
            (folder / "made.pickle").write_bytes(pickle.dumps(made))
    return Demo(folder, *pickle.loads((folder / "made.pickle").read_bytes()))


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


@pytest.fixture
def demo_copy(demo, home):
    shutil.copy(demo.warehouse, home.warehouse)
    return home
