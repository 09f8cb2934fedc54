"""Ctrl-C. DuckDB and XGBoost turn KeyboardInterrupt into errors of their own, so the signal itself is noted."""

import os
import signal
import sys
import threading
from types import FrameType

EXIT_CODE = 130

pressed = threading.Event()


def watch() -> None:
    """The first Ctrl-C lets the command tidy up, and a second ends it at once. An ignored one stays ignored."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)


def leave_to_asyncio() -> None:
    """It cancels its tasks in good order only under Python's own handler."""
    if signal.getsignal(signal.SIGINT) is _interrupt:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _interrupt(number: int, frame: FrameType | None) -> None:
    if pressed.is_set():
        os._exit(EXIT_CODE)
    pressed.set()
    # Looked up, not imported: without the module there is no query, and Ctrl-C may have come during its import.
    getattr(sys.modules.get("courtcast.warehouse.database"), "interrupt_queries", lambda: None)()
    # In a callback from C the exception has nowhere to go, and Python would print it.
    sys.unraisablehook = lambda unraisable: None
    raise KeyboardInterrupt
