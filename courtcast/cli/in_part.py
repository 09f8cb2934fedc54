"""Ending a command that has done its work for some rows only."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from courtcast.cli.options import warehouse_path
from courtcast.cli.printing import printable
from courtcast.warehouse.database import reading, utc_now
from courtcast.warehouse.typed_rows import refused_since

log = logging.getLogger("courtcast")

EXIT_CODE = 3


def exit_in_part(skipped: Sequence[str]) -> None:
    if skipped:
        log.warning("Skipped %d row%s:\n%s", len(skipped), "s" * (len(skipped) > 1), "\n".join(map(printable, skipped)))
        raise SystemExit(EXIT_CODE)


@contextmanager
def listing_refused_rows() -> Iterator[None]:
    """Around a command that loads files: the typed results and bets that it could not take."""
    started = utc_now()
    yield
    if warehouse_path().exists():
        with reading(warehouse_path()) as connection:
            refused = refused_since(connection, started)
        exit_in_part(refused)
