"""`sql`."""

import click

from courtcast.cli import options
from courtcast.cli.options import warehouse_path
from courtcast.cli.printing import show
from courtcast.serving.tables import Table
from courtcast.warehouse.database import reading
from courtcast.warehouse.read_only_sql import execute_read_only


@click.command()
@click.argument("statement")
@options.format_option
@options.common_options
def sql(statement: str, output_format: str) -> None:
    """Run a query, which can change nothing on disk. The views meant for querying are in the schema `analytics`.

    \b
    courtcast sql "select * from analytics.latest_predictions limit 5" --format csv
    courtcast sql "describe analytics.matches"
    """

    with reading(warehouse_path()) as connection:
        show(Table.of(execute_read_only(connection, statement)), output_format)
