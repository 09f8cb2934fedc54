"""`reproduce`."""

import logging
from pathlib import Path

import click

from courtcast import flows
from courtcast.cli import options
from courtcast.cli.options import warehouse_path
from courtcast.cli.printing import aligned, show
from courtcast.cli.recording import recorded_by_prefect
from courtcast.flows.studies import STUDIES
from courtcast.serving.tables import query
from courtcast.warehouse.database import reading


@click.command()
@click.argument("study", type=click.Choice(STUDIES, case_sensitive=False))
@click.option(
    "--out",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the figures go.  [default: courtcast-figures/STUDY]",
)
@options.format_option
@options.common_options
def reproduce(study: str, folder: Path | None, output_format: str) -> None:
    """Run a published study on your data, and show its tables beside ours.

    After an interruption, the same command carries on where it stopped.

    \b
    courtcast reproduce wilkens --out figures
    """

    folder = folder or Path("courtcast-figures") / study
    with recorded_by_prefect(warehouse_path()):
        run_id, tables = flows.reproduce(warehouse_path(), study, folder)
    if output_format == "table":
        for table in tables:
            print("\n".join(filter(None, [table.heading, aligned(table.body()), table.note])) + "\n")
    else:
        with reading(warehouse_path()) as connection:
            results = "select * exclude (is_latest) from analytics.study_results where run_id = ? order by position"
            show(query(connection, results, [run_id]), output_format)
    logging.getLogger("courtcast").info("The tables are in analytics.study_results, and the figures in %s.", folder)
