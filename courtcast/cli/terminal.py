"""Messages on standard error: ours always, and the libraries' with `--verbose`."""

import logging
import sys

log = logging.getLogger("courtcast")


class ToStandardError(logging.Handler):
    """It looks the stream up each time, since a progress bar replaces it in order to stay below the messages."""

    def emit(self, record: logging.LogRecord) -> None:
        print(self.format(record), file=sys.stderr)


def log_to_terminal(formatter: logging.Formatter | None = None) -> None:
    ours, libraries = ToStandardError(), ToStandardError()
    ours.setFormatter(formatter)
    log.addHandler(ours)
    log.setLevel(logging.INFO)
    log.propagate = False
    # Prefect leaves the root logger alone if its handler has a formatter.
    libraries.setFormatter(logging.Formatter("%(name)s: %(message)s"))
    libraries.addFilter(lambda record: log.isEnabledFor(logging.DEBUG))
    logging.getLogger().addHandler(libraries)
    logging.captureWarnings(True)
