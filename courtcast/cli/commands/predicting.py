"""`predict`."""

import logging
from dataclasses import replace
from pathlib import Path

import click

from courtcast import flows, serving
from courtcast.cli.options import (
    combined,
    common_options,
    dates_option,
    encoding_option,
    format_option,
    model_option,
    surface_option,
    tour_option,
    warehouse_path,
)
from courtcast.cli.printing import show
from courtcast.serving.tables import from_frame
from courtcast.warehouse.builds import label_if_simulated
from courtcast.warehouse.publishing import reading_and_drafting

log = logging.getLogger("courtcast")

match_options = combined(
    surface_option,
    click.option("--best-of", type=click.Choice(["3", "5"])),
    click.option("--date", "day", metavar="YYYY-MM-DD", help="[default: today, or the day after the results end]"),
    click.option("--odds", nargs=2, metavar="A B", help="Decimal odds on each player."),
    click.option("--tournament", help="Tells the level, the host country and, if left out, the surface."),
    click.option("--round", "round_name", help="Such as R32, QF or F."),
)


@click.command()
@click.argument("players", nargs=-1, metavar="[A B]")
@match_options
@tour_option
@click.option("--fixtures", type=click.Path(path_type=Path, exists=True, dir_okay=False), help="A file of matches.")
@dates_option
@encoding_option
@model_option("the best that the inputs allow")
@click.option("--no-store", is_flag=True, help="Print a file's forecasts without keeping them.")
@format_option
@common_options
def predict(
    players: tuple[str, ...],
    surface: str | None,
    best_of: str | None,
    day: str | None,
    odds: tuple[str, str] | None,
    tournament: str | None,
    round_name: str | None,
    tour: str | None,
    fixtures: Path | None,
    date_order: str | None,
    encoding: str | None,
    model: str | None,
    no_store: bool,
    output_format: str,
) -> None:
    """Forecast one match, or a file of fixtures. A file's forecasts are kept, and scored when the results arrive.

    \b
    courtcast predict "Jannik Sinner" "Alcaraz C." --surface clay --best-of 5
    courtcast predict --fixtures tomorrow.csv
    """
    match = match_cells(surface, best_of, day, odds, tournament, round_name, tour)
    if fixtures is not None and (players or any(match.values())):
        raise click.UsageError("With --fixtures, the players and everything about their matches come from the file.")
    if fixtures is None:
        require_one_match("predict", players, surface or tournament)

    with reading_and_drafting(warehouse_path(), fixtures is not None and not no_store) as (connection, draft):
        label_if_simulated(connection)
        if fixtures is None:
            given = replace(serving.forecasting.one_fixture(connection, players, match), date_order=date_order)
        else:
            given = serving.fixtures.read_fixtures(fixtures, date_order, encoding)
        served = serving.fixtures.serve(connection, given, fixtures is not None)
        forecasts = serving.forecasting.forecast(connection, served, model)
        table = from_frame(forecasts.table())
        connection.close()
        if draft:
            flows.ensure_linked(draft)
            run_id = serving.forecasting.store_forecasts(draft.connection, forecasts)
            draft.publish()
            log.info("Stored as run %d, under the split `live`.", run_id)
    show(table, output_format)


def match_cells(
    surface: str | None,
    best_of: str | None,
    day: str | None,
    odds: tuple[str, str] | None,
    tournament: str | None,
    round_name: str | None,
    tour: str | None,
) -> dict[str, str | None]:
    """The `match_options` under the names of a fixtures file's columns."""
    match = {"surface": surface, "best_of": best_of, "date": day, "tournament": tournament, "round": round_name}
    return match | {"tour": tour, "odds1": odds[0] if odds else None, "odds2": odds[1] if odds else None}


def require_one_match(command: str, players: tuple[str, ...], place: str | None) -> None:
    if len(players) != 2 or not place:
        raise click.UsageError(f'Name two players and a --surface, as in: {command} "A B" "C D" --surface clay')
