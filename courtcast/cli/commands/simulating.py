"""`simulate`."""

import logging
from datetime import date
from pathlib import Path

import click

from courtcast import serving
from courtcast.cli import options
from courtcast.cli.options import warehouse_path
from courtcast.cli.printing import show
from courtcast.serving.tables import from_frame
from courtcast.warehouse.builds import label_if_simulated
from courtcast.warehouse.publishing import reading_and_drafting

log = logging.getLogger("courtcast")


@click.command()
@click.argument(
    "draw_file", metavar="[DRAW]", required=False, type=click.Path(path_type=Path, exists=True, dir_okay=False)
)
@options.encoding_option
@options.surface_option
@click.option("--tournament", help="Tells the level, the host country and, if left out, the surface.")
@click.option(
    "--season",
    type=click.IntRange(1900, 2200),
    metavar="YEAR",
    help="Replay this season's --tournament, in place of a DRAW.",
)
@click.option("--best-of", type=click.Choice(["3", "5"]))
@click.option("--date", "day", metavar="YYYY-MM-DD", help="[default: today, or the day after the results end]")
@options.tour_option
@click.option("--won", multiple=True, metavar="NAME", help="A match won so far. Repeat it for each win.")
@options.model_option("the best that needs no odds")
@click.option("--exact", is_flag=True, help="Take the ratings as certain, and simulate nothing.")
@click.option("--simulations", type=int, help="How often to draw the ratings' errors.  [default: 1000]")
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), metavar="INTEGER", help="[default: 0]")
@click.option("--no-store", is_flag=True, help="Print the forecast without keeping it.")
@options.format_option
@options.common_options
def simulate(
    draw_file: Path | None,
    encoding: str | None,
    surface: str | None,
    tournament: str | None,
    season: int | None,
    best_of: str | None,
    day: str | None,
    tour: str | None,
    won: tuple[str, ...],
    model: str | None,
    exact: bool,
    simulations: int | None,
    seed: int | None,
    no_store: bool,
    output_format: str,
) -> None:
    """Each player's chance of reaching each round of a knockout draw, and of the title.

    DRAW lists up to 256 names in draw order, one a line, with "Bye" and "Qualifier" where they belong.

    \b
    courtcast simulate draw.txt --tournament Wimbledon --won Sinner
    courtcast simulate --tournament "French Open" --season 2019 --tour wta
    """
    if draw_file is None and not (tournament and season):
        raise click.UsageError("Give a DRAW file, or a --tournament and a --season to replay.")
    if draw_file is None and (surface or best_of or won):
        raise click.UsageError("A replay takes the surface, the sets and the results from the event itself.")
    if draw_file is not None and season:
        raise click.UsageError("--season replays a past event in place of a DRAW. To date a DRAW, give --date.")
    if draw_file is not None and not (surface or tournament):
        raise click.UsageError("Give a --surface or a --tournament, as in: simulate draw.txt --surface clay")
    if exact and (simulations, seed) != (None, None):
        raise click.UsageError("--exact simulates nothing, so it takes no --simulations or --seed.")

    with reading_and_drafting(warehouse_path(), not no_store) as (connection, draft):
        label_if_simulated(connection)
        if draw_file is not None:
            draw = serving.given_draw(connection, draw_file, surface, tournament, best_of, day, tour, won, encoding)
        else:
            draw = serving.replayed_draw(connection, tournament or "", season or 0, tour, _near_day(day))
        count = serving.simulation_count(exact, simulations)
        forecast = serving.forecast_draw(connection, draw, model, count, seed or 0)
        log.info("%s", forecast.description())
        connection.close()
        if draft:
            run_id = serving.store_draw(draft.connection, forecast)
            draft.publish()
            log.info("Stored as run %d, in analytics.draw_forecasts.", run_id)
    show(from_frame(forecast.table()), output_format)


def _near_day(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError as error:
        raise click.BadParameter("write it as 2027-01-31.", param_hint="--date") from error
