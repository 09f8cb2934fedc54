"""Child processes that end when their parent does, even if the parent is killed.

Run as `python -m flows.tethered MODULE ARGUMENT...`, with a pipe from the parent as standard input.
"""

import os
import runpy
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def child_process(
    module: str, arguments: Sequence[str], environment: Mapping[str, str], log_file: Path, folder: Path
) -> Iterator[subprocess.Popen[bytes]]:
    """Run a Python module with its output in `log_file`, and stop it on leaving."""
    with log_file.open("wb") as log:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __spec__.name, module, *arguments],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=subprocess.STDOUT,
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


def _exit_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    sys.argv = sys.argv[1:]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
