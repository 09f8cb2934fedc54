"""The `courtcast` command."""

import atexit
import gc
import io
import logging
import os
import sys
from typing import NoReturn

import click

from courtcast.cli.command_list import SectionedGroup
from courtcast.cli.options import common_options
from courtcast.cli.terminal import log_to_terminal
from courtcast.flows import interrupts
from courtcast.modeling.errors import ModelingError
from courtcast.warehouse.errors import CourtcastError

log = logging.getLogger("courtcast")


@click.group(
    cls=SectionedGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="`courtcast COMMAND --help` has each command's options and examples.",
)
@click.version_option(package_name="courtcast")
@common_options
def courtcast() -> None:
    """A tennis forecasting warehouse: results and odds in, predictions to query with SQL out.

    \b
    courtcast run --demo        # try it on a simulated tour
    courtcast run ~/tennis      # load your files, backtest and train
    courtcast predict Sinner Alcaraz --surface clay
    courtcast sql "from analytics.leaderboard"
    """


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the console's encoding lacks must not cost the user the table.
        sys.stdout.reconfigure(errors="backslashreplace")
    # Importing the libraries makes many objects that stay, and looking them over is a tenth of a quick command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    log_to_terminal()
    interrupts.watch()
    try:
        courtcast(standalone_mode=False)
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        _exit_as_interrupted()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if interrupts.pressed.is_set():
            _exit_as_interrupted()
        if log.isEnabledFor(logging.DEBUG) or not _is_for_the_user(error):
            raise
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)


def _exit_as_interrupted() -> NoReturn:
    print("Interrupted. The warehouse is as it was last published.", file=sys.stderr)
    sys.exit(interrupts.EXIT_CODE)


def _is_for_the_user(error: Exception) -> bool:
    import duckdb

    return isinstance(error, CourtcastError | ModelingError | OSError | duckdb.Error)
