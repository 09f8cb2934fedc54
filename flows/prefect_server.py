"""Where flow runs are recorded: the server that `PREFECT_API_URL` names, or else a private one on loopback.

Prefect reads its settings when it is imported, so import it only inside `prefect_server`.
"""

import logging
import os
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from flows.fetch.proxies import LOOPBACK_HOSTS, no_proxy_for_loopback, require_usable_proxies
from flows.tethered import child_process
from warehouse.errors import CourtcastError

log = logging.getLogger("courtcast")

START_TIMEOUT_SECONDS = 300
_NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
}


@contextmanager
def prefect_server(home: Path, keeps_running: bool = False) -> Iterator[Callable[[], str]]:
    """Start the server, and yield a function that waits for it and returns its address.

    A new server needs ten seconds or more, which the caller can spend on other work. One that
    `keeps_running` also has the scheduler and the web interface.
    """
    with ExitStack() as stack:
        settings = _NO_TELEMETRY | {"no_proxy": no_proxy_for_loopback()}
        if not log.isEnabledFor(logging.DEBUG):
            settings |= {"PREFECT_LOGGING_LEVEL": "CRITICAL", "PREFECT_LOGGING_INTERNAL_LEVEL": "CRITICAL"}
        process = None
        if not (address := os.environ.get("PREFECT_API_URL")):
            home.mkdir(parents=True, exist_ok=True)
            port = _free_port()
            address = f"http://127.0.0.1:{port}/api"
            settings |= {"PREFECT_HOME": str(home), "PREFECT_API_URL": address}
            arguments = ["server", "start", "--host", "127.0.0.1", "--port", str(port), "--analytics-off"]
            server_settings = settings | {"PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false"}
            if not keeps_running:
                arguments += ["--no-ui", "--no-services"]
                # Nothing to keep, and nothing that a killed run could leave half made.
                server_settings["PREFECT_SERVER_DATABASE_CONNECTION_URL"] = "sqlite+aiosqlite:///:memory:"
            process = stack.enter_context(
                child_process("prefect", arguments, server_settings, home / "server.log", home)
            )
        elif not _is_on_loopback(address):
            require_usable_proxies()
        stack.enter_context(_environment(settings))
        yield lambda: _wait_for(address, process, home)


def _wait_for(address: str, process: subprocess.Popen[bytes] | None, home: Path) -> str:
    deadline = time.monotonic() + START_TIMEOUT_SECONDS
    with httpx.Client(timeout=10) as client:
        while True:
            try:
                client.get(f"{address.rstrip('/')}/health")
                return address
            except (httpx.TransportError, httpx.InvalidURL) as error:
                if process is None:
                    raise CourtcastError(
                        f"No Prefect server answers at {address} ({error}). Start it, or unset PREFECT_API_URL."
                    ) from error
                if process.poll() is not None or time.monotonic() > deadline:
                    raise CourtcastError(f"Prefect's server did not start. Its log is {home / 'server.log'}") from error
            time.sleep(0.1)


def _is_on_loopback(address: str) -> bool:
    try:
        return urlsplit(address).hostname in LOOPBACK_HOSTS
    except ValueError:
        return False


def _free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return int(listener.getsockname()[1])


@contextmanager
def _environment(settings: dict[str, str]) -> Iterator[None]:
    before = dict(os.environ)
    os.environ.update(settings)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)
