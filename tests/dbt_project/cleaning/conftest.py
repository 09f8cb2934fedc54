import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from courtcast.flows.builds.dbt_project_files import PROJECT
from courtcast.warehouse.database import connect, set_up
from tests.dbt_project.cleaning.compiled_project import CATALOG, Warehouse, read_models
from tests.dbt_project.cleaning.invented_rows import write_files

ONLY_SEEDS_AND_MODELS = ("--resource-type", "seed", "--resource-type", "model")


@pytest.fixture(scope="session")
def models(tmp_path_factory):
    """Compiled once for all test processes, by a run: the features read their inputs' columns."""
    root = tmp_path_factory.getbasetemp()
    folder = (root.parent if "PYTEST_XDIST_WORKER" in os.environ else root) / "compiled"
    with FileLock(f"{folder}.lock"):
        if not (folder / "compiled.json").exists():
            folder.mkdir(exist_ok=True)
            path = folder / f"{CATALOG}.duckdb"
            with connect(path) as connection:
                set_up(connection, path)
            run = subprocess.run(
                [
                    Path(sys.executable).with_name("dbt"),
                    "build",
                    *ONLY_SEEDS_AND_MODELS,
                    "--target-path",
                    folder,
                    "--log-path",
                    folder,
                ],
                cwd=PROJECT,
                env={**os.environ, "COURTCAST_WAREHOUSE": str(path)},
                capture_output=True,
                text=True,
            )
            assert run.returncode == 0, run.stdout[-3000:]
            (folder / "manifest.json").rename(folder / "compiled.json")
    return read_models(folder / "compiled.json")


@pytest.fixture(scope="session")
def load(models, tmp_path_factory):
    """Write invented rows as files in their layouts, and load them into a new warehouse or the one given."""

    def load(*rows, into=None, folder=None):
        paths = write_files(folder or tmp_path_factory.mktemp("files"), rows)
        return (into or Warehouse(models)).load(*paths)

    return load
