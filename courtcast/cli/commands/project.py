"""`init` and `dbt`."""

import logging
import shlex
from pathlib import Path

import click

from courtcast import flows
from courtcast.cli import options
from courtcast.starter.laying_out import lay_out

log = logging.getLogger("courtcast")


@click.command()
@click.argument("folder", default=".", type=click.Path(path_type=Path, file_okay=False))
@options.common_options
def init(folder: Path) -> None:
    """Lay out a project: settings, and an example each of a feature, an outside table, a dbt test and an expectation.

    No file of yours is overwritten. With --demo, the project's warehouse is the simulated tour's.

    \b
    courtcast init
    courtcast init --demo tennis
    """
    for line in lay_out(folder, options.is_demo()):
        click.echo(line)
    place = "" if folder == Path() else f"`cd {shlex.quote(str(folder))}`, then "
    log.info("Next: %s`courtcast run %s`.", place, "--demo" if options.is_demo() else "PATH` or `courtcast run --demo")


# --help after one of dbt's commands is dbt's to answer.
@click.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@options.common_options
@click.pass_context
def dbt(context: click.Context, arguments: tuple[str, ...]) -> None:
    """Run any dbt command on courtcast's project and yours.

    dbt works on a draft of the warehouse. After a command that writes, the build is completed and checked, and only
    then published.

    \b
    courtcast dbt build
    courtcast dbt test --select injuries
    courtcast dbt show --select injury_features
    courtcast dbt docs generate --static
    """
    if arguments in ((), ("--help",), ("-h",)):
        return click.echo(context.get_help())
    try:
        flows.run_dbt(options.warehouse_path(), arguments)
    except flows.DbtFailedError as error:
        log.error("The warehouse is as it was.")
        raise SystemExit(error.args[0] if error.args[0] > 0 else 1) from error
