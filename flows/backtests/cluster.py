"""A Dask cluster of the user's: whether it can do the work, and how a fold travels to it.

Dask is an optional extra, so it is imported late.
"""

import hashlib
import logging
import pickle
import platform
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

import httpx
import pandas as pd
from prefect import get_client
from threadpoolctl import threadpool_limits

from courtcast import modeling
from courtcast.warehouse.errors import CourtcastError

if TYPE_CHECKING:
    from distributed import Client

log = logging.getLogger("courtcast")

ANSWER_SECONDS = 5
# A scheduler that has answered once may be busy with rows.
BUSY_SECONDS = 60
# How long folds wait after the last worker has gone, since a cluster may replace its workers.
NO_WORKER_SECONDS = 60
_INSTALL = "pip install 'courtcast[cluster]'"
# Another version of one of these may change a forecast, or fail to read a task.
_PACKAGES = ("courtcast", "numpy", "pandas", "prefect", "prefect-dask", "scikit-learn", "scipy", "statsmodels")

Item = TypeVar("Item")


@dataclass(frozen=True)
class Cluster:
    address: str
    threads: int

    def task_runner(self) -> Any:
        from prefect_dask import DaskTaskRunner

        return DaskTaskRunner(address=self.address, client_kwargs={"timeout": BUSY_SECONDS})

    def next_of(self, finished: SimpleQueue[Item]) -> Item:
        """Wait for a fold, but not for ever, as Dask would once every worker has gone."""
        had_workers = True
        while True:
            try:
                return finished.get(timeout=NO_WORKER_SECONDS)
            except Empty:
                with _connected(self.address, BUSY_SECONDS) as client:
                    has_workers = bool(client.nthreads())
            if not (has_workers or had_workers):
                raise CourtcastError(f"The Dask cluster at {self.address} has lost all its workers.")
            had_workers = has_workers

    @contextmanager
    def explaining_failures(self) -> Iterator[None]:
        from distributed import KilledWorker
        from distributed.client import FutureCancelledError

        # Rows travel inside their task, so that the scheduler can give them to another worker if one dies.
        warnings.filterwarnings("ignore", "Sending large graph")
        try:
            yield
        except KilledWorker as error:
            raise CourtcastError(
                f"Every worker that was given one of the folds died, the last at {error.last_worker.address}. "
                "Their logs say why; too little memory is the usual cause."
            ) from error
        except FutureCancelledError as error:
            raise CourtcastError(f"The Dask scheduler at {self.address} dropped a fold ({error.reason}).") from error


class PackedCall:
    """A call with its arguments, packed so that only the worker unpacks them."""

    def __init__(self, call: Callable[[], pd.DataFrame]) -> None:
        self.packed = pickle.dumps(call, pickle.HIGHEST_PROTOCOL)
        self.versions = versions()

    def __call__(self) -> pd.DataFrame:
        # This worker may have joined after the cluster was checked.
        _require_same("A worker", versions(), self.versions)
        try:
            call: Callable[[], pd.DataFrame] = pickle.loads(self.packed)
        except ImportError as error:
            raise CourtcastError(f"A worker lacks the package of one of your models: {error}.") from error
        # Never lifted, since the worker's other threads may be in the middle of their folds.
        threadpool_limits(1)
        return call()


def find_cluster(address: str | None) -> Cluster | None:
    """The cluster at the address, if it has workers and all of it runs the code that this process does."""
    if not address:
        return None
    if not re.fullmatch(r"((tcp|tls)://)?[^/\s]+:\d{1,5}", address):
        raise CourtcastError(f"{address!r} is not a Dask scheduler's address, such as tcp://host:8786.")
    if find_spec("prefect_dask") is None:
        raise CourtcastError(f"A cluster needs Dask, which is optional: {_INSTALL}")

    module = __name__

    # Nested, so that it is sent whole, and runs where courtcast is missing.
    def installed() -> dict[str, str] | str:
        try:
            found: dict[str, str] = import_module(module).versions()
            return found
        except ImportError as error:
            return str(error)

    with _connected(address, ANSWER_SECONDS) as client:
        if not (threads := client.nthreads()):
            raise CourtcastError(f"The Dask cluster at {address} has no workers. Start one: dask worker {address}")
        found = {f"The worker {worker}": answer for worker, answer in client.run(installed).items()}
        found["The scheduler"] = client.run_on_scheduler(installed)
        for who, theirs in found.items():
            if isinstance(theirs, str):
                raise CourtcastError(f"{who} lacks courtcast or its cluster extra ({theirs}). There, run: {_INSTALL}")
            _require_same(who, theirs, versions())
        _require_prefect(client)
    log.info("Using the cluster at %s (workers: %d, threads: %d)", address, len(threads), sum(threads.values()))
    return Cluster(address, sum(threads.values()))


@cache
def versions() -> dict[str, str]:
    sources = sorted(Path(modeling.__file__).parent.rglob("*.py"), key=Path.as_posix)
    code = "".join(source.read_text(encoding="utf-8") for source in sources)
    return {
        "Python": ".".join(platform.python_version_tuple()[:2]),
        **{package: version(package) for package in _PACKAGES},
        "xgboost": version("xgboost" if platform.system() == "Darwin" else "xgboost-cpu"),
        "courtcast's model code": hashlib.sha256(code.encode()).hexdigest()[:8],
    }


def _require_same(who: str, theirs: dict[str, str], ours: dict[str, str]) -> None:
    for name, wanted in ours.items():
        if theirs.get(name) != wanted:
            raise CourtcastError(
                f"{who} has {name} {theirs.get(name)}, and this command has {wanted}. "
                "Install the same versions on the whole cluster, and restart it."
            )


@contextmanager
def _connected(address: str, seconds: float) -> Iterator["Client"]:
    from distributed import Client

    if not log.isEnabledFor(logging.DEBUG):
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=seconds, set_as_default=False)
    except (OSError, ValueError, TypeError, OverflowError) as error:
        raise CourtcastError(f"No Dask scheduler answers at {address} ({error}).") from error
    with client:
        yield client


def _require_prefect(client: "Client") -> None:
    """A task reports its state from the worker that runs it."""
    api_url = str(get_client(sync_client=True).api_url).rstrip("/")
    if cut_off := [worker for worker, is_near in client.run(_answers, f"{api_url}/health").items() if not is_near]:
        raise CourtcastError(
            f"The worker {cut_off[0]} cannot reach Prefect's server at {api_url}. Workers on other machines need "
            "a server that they can reach: run `prefect server start --host HOST`, and set "
            "PREFECT_API_URL=http://HOST:4200/api for this command."
        )


def _answers(url: str) -> bool:
    try:
        return httpx.get(url, timeout=ANSWER_SECONDS).is_success
    except httpx.TransportError:
        return False
