"""Ctrl-C. DuckDB and XGBoost turn KeyboardInterrupt into errors of their own, so the signal itself is noted."""

import os
import signal
import sys
import threading
from types import FrameType

EXIT_CODE = 130
MESSAGE = "Interrupted. The warehouse is as it was last published."
_PATIENCE_SECONDS = 2

pressed = threading.Event()


def watch() -> None:
    """The first Ctrl-C lets the command tidy up, and a second ends it at once. An ignored one stays ignored."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
        reader, writer = os.pipe()
        os.set_blocking(writer, False)
        signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
        threading.Thread(target=_exit_if_unheard, args=(reader,), daemon=True).start()


def leave_to_asyncio() -> None:
    """It cancels its tasks in good order only under Python's own handler."""
    if signal.getsignal(signal.SIGINT) is _interrupt:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.set_wakeup_fd(-1)


def _exit_if_unheard(signals: int) -> None:
    """Within a long query, DuckDB may never let Python's handler run. The next write clears the draft away."""
    while os.read(signals, 1)[0] != signal.SIGINT:
        pass
    if not pressed.wait(_PATIENCE_SECONDS):
        print(MESSAGE, file=sys.stderr, flush=True)
        os._exit(EXIT_CODE)


def _interrupt(number: int, frame: FrameType | None) -> None:
    if pressed.is_set():
        os._exit(EXIT_CODE)
    pressed.set()
    # In a callback from C the exception has nowhere to go, and Python would print it.
    sys.unraisablehook = lambda unraisable: None
    raise KeyboardInterrupt
