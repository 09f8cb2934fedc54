"""`status`."""

from datetime import date

import click

from courtcast.cli import options
from courtcast.cli.options import warehouse_path
from courtcast.cli.printing import show
from courtcast.serving.tables import Table
from courtcast.status import as_text, survey
from courtcast.warehouse.errors import CourtcastError


@click.command()
@click.option("--check", is_flag=True, help="Exit with 1 if anything needs attention.")
@options.format_option
@options.common_options
def status(check: bool, output_format: str) -> None:
    """Say what the warehouse holds, how fresh it is, how the last retrain went, and what to do next.

    \b
    courtcast status
    courtcast status --check --format json
    """

    findings = survey(warehouse_path(), date.today(), options.is_demo())
    if output_format == "table":
        print(as_text(findings, options.is_demo()))
    else:
        show(Table(["subject", "state", "remedy"], findings), output_format)
    if check and (subjects := [finding.subject for finding in findings if finding.remedy]):
        raise CourtcastError(f"In need of attention: {'; '.join(subjects)}.")
