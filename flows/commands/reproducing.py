"""`reproduce`."""

import logging
from importlib import import_module
from pathlib import Path

import click

from flows.commands.options import common_options, format_option, warehouse_path
from flows.studies import STUDIES


@click.command()
@click.argument("study", type=click.Choice(STUDIES, case_sensitive=False))
@click.option(
    "--out",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the figures go.  [default: courtcast-figures/STUDY]",
)
@format_option
@common_options
def reproduce(study: str, folder: Path | None, output_format: str) -> None:
    """Run a published study on your data, and show its tables beside ours.

    After an interruption, the same command carries on where it stopped.

    \b
    courtcast reproduce wilkens --out figures
    """
    from flows.studies.reproduction import reproduce_job
    from flows.studies.results import ResultTable, as_text
    from flows.tables import query, show
    from warehouse.database import reading

    def on_table(table: ResultTable) -> None:
        if output_format == "table":
            print(as_text(table), flush=True)

    folder = folder or Path("courtcast-figures") / study
    run_id = reproduce_job(warehouse_path(), study, import_module(f"flows.studies.{study}").tables, folder, on_table)
    if output_format != "table":
        with reading(warehouse_path()) as connection:
            results = "select * exclude (is_latest) from analytics.study_results where run_id = ? order by position"
            show(query(connection, results, [run_id]), output_format)
    logging.getLogger("courtcast").info("The tables are in analytics.study_results, and the figures in %s.", folder)


COMMANDS = (reproduce,)
