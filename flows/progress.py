"""How far a long step has got: a bar on a terminal, and elsewhere a line now and then."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

SECONDS_BETWEEN_LINES = 10


@contextmanager
def progress() -> Iterator[Callable[[float, str], None]]:
    """Yield a function that takes the share done, and the name of the latest piece."""
    console, last_line = Console(stderr=True), time.monotonic()
    with Progress(console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal) as bars:
        bar = bars.add_task("", total=1)

        def report(share: float, latest: str) -> None:
            nonlocal last_line
            bars.update(bar, completed=share, description=escape(f"{latest:28.28}"))
            if bars.disable and time.monotonic() - last_line >= SECONDS_BETWEEN_LINES:
                logging.getLogger("courtcast").info("  %.0f%%, now at %s", 100 * share, latest)
                last_line = time.monotonic()

        yield report
