"""Child processes that end when their parent does, even if the parent is killed.

Run as `python -m courtcast.flows.tethered MODULE ARGUMENT...`, with a pipe from the parent as standard input.
"""

import io
import os
import queue
import runpy
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from importlib import import_module
from pathlib import Path

_lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()


@contextmanager
def child_process(
    module: str,
    arguments: Sequence[str],
    environment: Mapping[str, str],
    log_file: Path | None,
    folder: Path,
    stdout: int | None = None,
) -> Iterator[subprocess.Popen[bytes]]:
    """Run a Python module with its output in `log_file`, or else in ours, and stop it on leaving."""
    with log_file.open("wb") if log_file else nullcontext() as log:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __spec__.name, module, *arguments],
            stdin=subprocess.PIPE,
            stdout=stdout or log,
            stderr=log,
            env={**os.environ, "DO_NOT_TRACK": "1", "PYTHONUTF8": "1", **environment},
            cwd=folder,
            # Ctrl-C reaches the parent alone, which may still need its child in order to end cleanly.
            start_new_session=True,
        )
        with process:
            try:
                yield process
            finally:
                process.kill()


def requests() -> Iterator[bytes]:
    """In the child: the lines that the parent writes to it."""
    while True:
        yield _lines.get()


def _listen_to_parent() -> None:
    # Not sys.stdin, whose lock this thread would still hold when the interpreter ends.
    for line in io.FileIO(0):
        _lines.put(line)
    os._exit(1)


def _run_module() -> None:
    threading.Thread(target=_listen_to_parent, daemon=True).start()
    sys.argv = sys.argv[1:]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    # Under its own name, so that the module that it runs shares its queue.
    import_module(__spec__.name)._run_module()
