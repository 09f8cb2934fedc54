"""`predict` and `write-predictions`."""

import logging
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from courtcast import flows, serving, summaries
from courtcast.cli import options
from courtcast.cli.in_part import exit_in_part
from courtcast.cli.match_options import match_options, one_match
from courtcast.cli.options import warehouse_path
from courtcast.cli.printing import show
from courtcast.serving.tables import from_frame
from courtcast.warehouse.builds import label_if_simulated
from courtcast.warehouse.database import require_file
from courtcast.warehouse.publishing import drafting, reading_and_drafting

log = logging.getLogger("courtcast")


@click.command()
@click.argument("players", nargs=-1, metavar="[A B]")
@match_options
@click.option("--fixtures", type=click.Path(path_type=Path, exists=True, dir_okay=False), help="A file of matches.")
@options.dates_option
@options.encoding_option
@options.model_option("the best that the inputs allow")
@click.option("--bankroll", type=float, help="Add a stake for each bet that has an edge.")
@click.option("--kelly-fraction", type=float, help="The part of the Kelly stake to place.  [default: 0.25]")
@click.option("--bankroll-share", type=float, help="The most of the bankroll on one bet.  [default: 0.02]")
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

    Rows that cannot be forecast are skipped and listed, and the exit code is then 3.

    \b
    courtcast predict "Jannik Sinner" "Alcaraz C." --surface clay --best-of 5
    courtcast predict --fixtures tomorrow.csv --bankroll 1000
    """
    stakes = {name: match.pop(name) for name in ("bankroll", "kelly_fraction", "bankroll_share")}
    if fixtures is not None and (players or any(match.values())):
        raise click.UsageError("With --fixtures, the players and everything about their matches come from the file.")
    cells = {} if fixtures else one_match("predict", players, match)

    with reading_and_drafting(warehouse_path(), fixtures is not None and not no_store) as (connection, draft):
        staking = serving.Staking(**{name: value for name, value in stakes.items() if value is not None})
        label_if_simulated(connection)
        if fixtures is None:
            served = serving.forecasting.serve_one(connection, cells, date_order)
            forecasts, skipped = serving.forecasting.forecast(connection, served, model), []
        else:
            card = serving.read_fixtures(fixtures, date_order, encoding)
            forecasts, faults = serving.forecast_card(connection, card, model)
            skipped = serving.fixtures.fault_lines(faults, card.place)
        table = serving.priced(connection, forecasts.rows, staking)
        connection.close()
        if draft:
            flows.ensure_linked(draft)
            run_id = serving.store_card(draft.connection, forecasts)
            draft.publish()
            log.info("Stored as run %d, under the split `live`.", run_id)
    if fixtures:
        table = serving.with_own_columns(table, card.written)
    if output_format != "table":
        show(from_frame(table), output_format)
    else:
        unread = [name for name in card.unread_headers if name in table] if fixtures else []
        print(import_module("courtcast.cli.cards").for_the_terminal(table, forecasts.rows.matches, unread))
    exit_in_part(skipped)


@click.command("write-predictions")
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@click.option("--model", required=True, help="The name to store them under.")
@click.option("--split", default="yearly", show_default=True, help="The backtests to set played matches beside.")
@options.dates_option
@options.encoding_option
@options.format_option
@options.common_options
def write_predictions(
    file: Path, model: str, split: str, date_order: str | None, encoding: str | None, output_format: str
) -> None:
    """Store a file of forecasts that were made elsewhere, and compare them with ours on the same matches.

    A row has p_player1, and either a match_id or player1, player2 and date. Matches that are not yet played join the
    live record. Rows at fault are skipped and listed, and the exit code is then 3.

    \b
    courtcast write-predictions mine.csv --model mine
    """
    require_file(warehouse_path())
    listed = serving.read_fixtures(file, date_order, encoding, allows_ids=True)
    with drafting(warehouse_path()) as draft:
        flows.ensure_linked(draft)
        label_if_simulated(draft.connection)
        written = serving.write_back(draft.connection, listed, model, split)
        gaps = summaries.comparisons(draft.connection, written.run_id, "all", [], model)
        draft.publish()
    if gaps.rows or output_format != "table":
        show(gaps, output_format)
    log.info(
        "Stored as run %d, marked as made outside: %s played matches under the split `%s`, and %s under `live`.",
        *(written.run_id, f"{written.played:,}", split, f"{written.upcoming:,}"),
    )
    exit_in_part(serving.fixtures.fault_lines(written.faults, listed.place))
