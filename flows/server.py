"""Where flow runs are recorded: the server that `PREFECT_API_URL` names, or else a private one on loopback.

A private server lasts as long as its command, and keeps its record beside the warehouse.
Prefect reads its settings when it is imported, so import it only inside `prefect_server`.
"""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import httpx
from filelock import FileLock

from courtcast.flows.tethered import child_process
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.fetch.proxies import LOOPBACK_HOSTS, no_proxy_for_loopback, require_usable_proxies
from courtcast.warehouse.publishing import make_work_folder

START_SECONDS, STOP_SECONDS = 300, 10

Purpose = Literal["command", "page", "schedule"]


@dataclass(frozen=True)
class Server:
    """`process` is None for a server of the user's. `starting` is held until the server answers."""

    address: str
    home: Path
    process: subprocess.Popen[bytes] | None = None
    starting: ExitStack = field(default_factory=ExitStack)

    @property
    def log_file(self) -> Path:
        return self.home / "server.log"

    def wait(self) -> str:
        """Return the address, once the server answers."""
        deadline = time.monotonic() + START_SECONDS
        with httpx.Client(timeout=10) as client:
            while error := _failure_to_answer(client, self.address):
                if self.process is None:
                    raise CourtcastError(
                        f"No Prefect server answers at {self.address} ({error}). Start it, or unset PREFECT_API_URL."
                    )
                if self.process.poll() is not None or time.monotonic() > deadline:
                    raise CourtcastError(
                        f"Prefect's server did not start. Its log is {self.log_file}\n"
                        f"If its record is damaged, delete {self.home}, which holds no data of the warehouse."
                    )
                time.sleep(0.1)
        if self.process:
            (self.home / "unfinished").unlink(missing_ok=True)
        self.starting.close()
        return self.address


@contextmanager
def prefect_server(
    warehouse: Path, will_fetch: bool = False, purpose: Purpose = "command", port: int | None = None
) -> Iterator[Server]:
    """The server is yielded while it is still starting, so that the caller can spend those seconds on other work."""
    address = os.environ.get("PREFECT_API_URL")
    # Now, since an unusable proxy is hidden from all that runs beside the server.
    if will_fetch or (address and not _is_on_loopback(address)):
        require_usable_proxies()
    home = make_work_folder(warehouse) / "prefect"
    with ExitStack() as stack:
        stack.enter_context(_environment({"no_proxy": no_proxy_for_loopback()}))
        if address:
            yield Server(address, home)
            return
        address = f"http://127.0.0.1:{(port := _free_port(port))}/api"
        stack.enter_context(_environment({"PREFECT_HOME": str(home), "PREFECT_API_URL": address}))
        starting = stack.enter_context(ExitStack())
        _prepare_record(home, starting)
        arguments = ["server", "start", "--host", "127.0.0.1", "--port", str(port), "--analytics-off"]
        settings = {
            "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
            "PREFECT_SERVER_UI_ENABLED": str(purpose != "command"),
            "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
            "PREFECT_SERVER_SERVICES_SCHEDULER_ENABLED": str(purpose == "schedule"),
        }
        process = stack.enter_context(child_process("prefect", arguments, settings, home / "server.log", home))
        stack.callback(_complete_record, process, address)
        yield Server(address, home, process, starting)


def _prepare_record(home: Path, starting: ExitStack) -> None:
    """Servers may share the record, but only one at a time sets it up. One that was left half made is begun again."""
    home.mkdir(exist_ok=True)
    home.chmod(0o700)  # The warehouse may be private.
    starting.enter_context(FileLock(home / "start.lock"))
    is_unfinished = (home / "unfinished").exists()
    for file in home.glob("prefect.db*") if is_unfinished else ():
        file.unlink()
    if not (home / "prefect.db").exists():
        # Only a schedule kept a record in release 0.1.0.
        for file in home.with_name("schedule").glob("prefect.db*"):
            file.rename(home / file.name)
    if not (home / "prefect.db").exists():
        (home / "unfinished").touch()


def _complete_record(process: subprocess.Popen[bytes], address: str) -> None:
    """Logs and tasks are reported in the background, and the last of them are still on their way."""
    with httpx.Client(timeout=STOP_SECONDS) as client, suppress(httpx.HTTPError, subprocess.TimeoutExpired):
        if "prefect.flow_engine" in sys.modules and not _failure_to_answer(client, address):
            sys.modules["prefect.logging.handlers"].APILogWorker.drain_all(STOP_SECONDS)
            sys.modules["prefect.events.worker"].EventsWorker.drain_all(STOP_SECONDS)
            process.terminate()
            process.wait(STOP_SECONDS)


def _failure_to_answer(client: httpx.Client, address: str) -> Exception | None:
    try:
        client.get(f"{address.rstrip('/')}/health")
    except (httpx.TransportError, httpx.InvalidURL) as error:
        return error
    return None


def _is_on_loopback(address: str) -> bool:
    try:
        return urlsplit(address).hostname in LOOPBACK_HOSTS
    except ValueError:
        return False


def _free_port(wanted: int | None) -> int:
    try:
        with socket.create_server(("127.0.0.1", wanted or 0)) as listener:
            return int(listener.getsockname()[1])
    except OSError as error:
        raise CourtcastError(f"Port {wanted} cannot be used: {os.strerror(error.errno or 0)}.") from error


@contextmanager
def _environment(settings: Mapping[str, str]) -> Iterator[None]:
    before = dict(os.environ)
    os.environ.update(settings)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)
