"""`outlook`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

import click
from threadpoolctl import threadpool_limits

from courtcast import serving
from courtcast.cli import options
from courtcast.cli.completing import offering
from courtcast.cli.options import warehouse_path
from courtcast.cli.printing import show
from courtcast.modeling.outlook.names import MEASURE_NAMES, MODELS
from courtcast.serving.tables import from_frame
from courtcast.warehouse.builds import is_simulated, label_if_simulated
from courtcast.warehouse.publishing import reading_and_drafting

if TYPE_CHECKING:
    import pandas as pd

    from courtcast.serving.outlooks import Career

log = logging.getLogger("courtcast")

VIEWS = ("forecasts", "seasons", "errors", "stationarity", "correlations")


@click.command()
@click.argument("player", nargs=-1, required=True, metavar="PLAYER")
@click.option(
    "--model",
    "models",
    metavar="A,B",
    callback=options.comma_separated,
    shell_complete=offering((*MODELS, "all")),
    help=f"{', '.join(MODELS)} or all.  [default: chosen by rolling-origin error]",
)
@click.option(
    "--measure",
    "measures",
    metavar="A,B",
    callback=options.comma_separated,
    shell_complete=offering(MEASURE_NAMES),
    help=f"{', '.join(MEASURE_NAMES)}.  [default: all]",
)
@click.option(
    "--through",
    type=click.IntRange(1900, 2200),
    metavar="SEASON",
    help="Forecast from the end of this season.  [default: the last finished one]",
)
@options.tour_option
@click.option("--show", "view", type=click.Choice(VIEWS), default="forecasts", show_default=True)
@click.option(
    "--out", type=click.Path(path_type=Path, file_okay=False), help="A folder for the fan chart and heat map."
)
@click.option("--no-store", is_flag=True, help="Print the forecasts without keeping them.")
@options.format_option
@options.common_options
def outlook(
    player: tuple[str, ...],
    models: list[str],
    measures: list[str],
    through: int | None,
    tour: str | None,
    view: str,
    out: Path | None,
    no_store: bool,
    output_format: str,
) -> None:
    """Forecast a player's next five seasons, if he or she plays on. They are kept in analytics.player_forecasts.

    \b
    courtcast outlook "Jannik Sinner" --out figures
    courtcast outlook Federer --through 2012 --model all --measure win_share
    """

    models = list(MODELS) if models == ["all"] else models
    with reading_and_drafting(warehouse_path(), view == "forecasts" and not no_store) as (connection, draft):
        label_if_simulated(connection)
        career = serving.outlooks.load_career(connection, " ".join(player), measures, through, tour)
        with threadpool_limits(1):
            if view == "forecasts" or out:
                forecasts = career.forecasts(models)
            table = _printed(career, forecasts) if view == "forecasts" else _other_view(career, view, models)
        if out:
            _draw(career, forecasts, out, is_simulated(connection))
        connection.close()
        if draft:
            run_id = serving.outlooks.store_outlook(draft.connection, forecasts)
            draft.publish()
            log.info("Stored as run %d, in analytics.player_forecasts.", run_id)
    show(from_frame(table), output_format)


def _printed(career: "Career", forecasts: "pd.DataFrame") -> "pd.DataFrame":
    log.info(
        "%s after %d: medians and 95%% intervals, for seasons in which the player is still on tour.",
        *(career.player.name, career.through),
    )
    actual = ["actual"] if forecasts["actual"].notna().any() else []
    return forecasts[["player", "measure", "model", "season", "forecast", "low", "high", *actual]]


def _other_view(career: "Career", view: str, models: list[str]) -> "pd.DataFrame":
    log.info("%s, up to %d.", career.player.name, career.through)
    if view == "errors":
        return career.errors(models)
    if view == "stationarity":
        return career.stationarity()
    if view == "correlations":
        return career.correlations().reset_index()
    return career.seasons[["season", "age", "matches", "matches_with_statistics", *career.pools]]


def _draw(career: "Career", forecasts: "pd.DataFrame", folder: Path, is_simulated: bool) -> None:

    name = career.player.name
    page = serving.Page(folder / "fan-chart.png", career.title, is_simulated)
    serving.draw_fan_chart(career.history(), forecasts, page)
    log.info("Drew %s", page.path)
    if (correlations := career.correlations()).count().max() < 2:
        log.info("No heat map: it takes two measures and four seasons.")
        return
    page = serving.Page(folder / "correlations.png", f"{name}: how the measures move together by season", is_simulated)
    serving.draw_correlations({name: correlations}, page)
    log.info("Drew %s", page.path)
