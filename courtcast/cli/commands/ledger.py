"""`alias` and `ledger`."""

import logging

import click

from courtcast import flows, serving
from courtcast.cli import options
from courtcast.cli.options import warehouse_path
from courtcast.cli.printing import show
from courtcast.warehouse.builds import label_if_simulated, last_build, require_build
from courtcast.warehouse.database import reading, require_file
from courtcast.warehouse.publishing import drafting

log = logging.getLogger("courtcast")


@click.command()
@click.argument("spelling", required=False)
@click.argument("meant", required=False)
@click.option("--event", is_flag=True, help="The names are an event's, not a player's.")
@click.option("--forget", is_flag=True, help="Drop the correction of SPELLING.")
@options.tour_option
@options.format_option
@options.common_options
def alias(
    spelling: str | None, meant: str | None, event: bool, forget: bool, tour: str | None, output_format: str
) -> None:
    """Remember that SPELLING means MEANT: a name, an id, or `new` for a debutant. With neither, list them.

    \b
    courtcast alias "Cori Gauff" "Coco Gauff"
    courtcast alias --event "Harbour Bank Open" Auckland
    courtcast alias --forget "Cori Gauff"
    """
    if spelling is None and not forget:
        with reading(warehouse_path()) as connection:
            require_build(connection)
            return show(serving.correction_table(connection), output_format)
    if spelling is None or forget == (meant is not None):
        raise click.UsageError("Give a SPELLING and what is MEANT by it, or --forget and a SPELLING.")
    require_file(warehouse_path())
    with drafting(warehouse_path()) as draft:
        require_build(draft.connection)
        log.info("%s", serving.correct(draft.connection, "event" if event else "player", spelling, meant, tour))
        flows.read_typed_files(draft.connection)
        if (built := last_build(draft.connection)) and not built.has_current_files:
            log.info("Next: `courtcast retrain`, to bring it to the results that are loaded.")
        draft.publish()


@click.command()
@options.format_option
@options.common_options
def ledger(output_format: str) -> None:
    """List the bets that you placed, settled. `ingest` loads a sheet of them, with date, pick, odds and stake.

    \b
    courtcast ledger
    """
    with reading(warehouse_path()) as connection:
        label_if_simulated(connection)
        bets = serving.placed_bets(connection)
    show(serving.ledger_table(bets, is_whole=output_format != "table"), output_format)
    log.info("\n%s", serving.ledger_note(bets))
