"""`report`."""

from pathlib import Path

import click

from courtcast.cli import options
from courtcast.cli.options import warehouse_path
from courtcast.report.writing import write_report


@click.command()
@click.option(
    "--out",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="An .html file.  [default: beside the warehouse, as courtcast-report.html]",
)
@options.common_options
def report(out: Path | None) -> None:
    """Write one HTML file of forecasts, ratings, scores and data health, and print its path. It works offline.

    \b
    courtcast report
    courtcast report --demo --out demo.html
    """

    click.echo(write_report(warehouse_path(), out).absolute())
