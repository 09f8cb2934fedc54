"""`sql`."""

import click

from flows.commands.options import common_options, format_option, warehouse_path


@click.command()
@click.argument("statement")
@format_option
@common_options
def sql(statement: str, output_format: str) -> None:
    """Run a query, which can change nothing on disk. The views meant for querying are in the schema `analytics`.

    \b
    courtcast sql "select * from analytics.latest_predictions limit 5" --format csv
    courtcast sql "describe analytics.matches"
    """
    from flows.tables import Table, show
    from warehouse.database import reading
    from warehouse.read_only_sql import execute_read_only

    with reading(warehouse_path()) as connection:
        show(Table.of(execute_read_only(connection, statement)), output_format)


COMMANDS = (sql,)
