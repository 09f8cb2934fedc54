"""`predict`."""

import logging
from pathlib import Path
from typing import Any

import click

from courtcast import flows, serving
from courtcast.cli import options
from courtcast.cli.match_options import match_options, one_match
from courtcast.cli.options import warehouse_path
from courtcast.cli.printing import show
from courtcast.serving.tables import from_frame
from courtcast.warehouse.builds import label_if_simulated
from courtcast.warehouse.publishing import reading_and_drafting

log = logging.getLogger("courtcast")


@click.command()
@click.argument("players", nargs=-1, metavar="[A B]")
@match_options
@click.option("--fixtures", type=click.Path(path_type=Path, exists=True, dir_okay=False), help="A file of matches.")
@options.dates_option
@options.encoding_option
@options.model_option("the best that the inputs allow")
@click.option("--no-store", is_flag=True, help="Print a file's forecasts without keeping them.")
@options.format_option
@options.common_options
def predict(
    players: tuple[str, ...],
    fixtures: Path | None,
    date_order: str | None,
    encoding: str | None,
    model: str | None,
    no_store: bool,
    output_format: str,
    **match: Any,
) -> None:
    """Forecast one match, or a file of fixtures. A file's forecasts are kept, and scored when the results arrive.

    \b
    courtcast predict "Jannik Sinner" "Alcaraz C." --surface clay --best-of 5
    courtcast predict --fixtures tomorrow.csv
    """
    if fixtures is not None and (players or any(match.values())):
        raise click.UsageError("With --fixtures, the players and everything about their matches come from the file.")
    cells = {} if fixtures else one_match("predict", players, match)

    with reading_and_drafting(warehouse_path(), fixtures is not None and not no_store) as (connection, draft):
        label_if_simulated(connection)
        if fixtures is None:
            served = serving.forecasting.serve_one(connection, cells, date_order)
        else:
            served = serving.fixtures.serve(
                connection, serving.fixtures.read_fixtures(fixtures, date_order, encoding), True
            )
        forecasts = serving.forecasting.forecast(connection, served, model)
        table = from_frame(forecasts.table())
        connection.close()
        if draft:
            flows.ensure_linked(draft)
            run_id = serving.forecasting.store_forecasts(draft.connection, forecasts)
            draft.publish()
            log.info("Stored as run %d, under the split `live`.", run_id)
    show(table, output_format)
