"""`explain`."""

import logging
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import click
from threadpoolctl import threadpool_limits

from courtcast import serving
from courtcast.cli import options
from courtcast.cli.match_options import match_options, one_match
from courtcast.cli.options import warehouse_path
from courtcast.cli.printing import show
from courtcast.serving.tables import from_frame
from courtcast.warehouse.builds import is_simulated, label_if_simulated
from courtcast.warehouse.database import reading
from courtcast.warehouse.publishing import drafting

log = logging.getLogger("courtcast")

DRAWN_VIEWS = ("importance", "dependence", "heat-map", "calibration", "splines", "paths")
DEFAULT_MODEL = "fundamental"


@click.command()
@click.argument("players", nargs=-1, metavar="[A B]")
@options.model_option(f"{DEFAULT_MODEL}; for a match, the one that `predict` takes")
@click.option("--show", "view_name", type=click.Choice([*DRAWN_VIEWS, "coefficients"]), help="[default: importance]")
@click.option(
    "--features", metavar="A,B", callback=options.comma_separated, help="To vary.  [default: the most important]"
)
@click.option("--season", type=int, help="The season to hold out.  [default: the latest]")
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    help="A folder for PNG files: of the view shown or, without --show, of every view.",
)
@click.option("--no-store", is_flag=True, help="Show a model's importance table without keeping it.")
@match_options
@options.format_option
@options.common_options
def explain(
    players: tuple[str, ...],
    model: str | None,
    view_name: str | None,
    features: list[str],
    season: int | None,
    out: Path | None,
    no_store: bool,
    output_format: str,
    **match: Any,
) -> None:
    """Show what drives a model or, given two players, one match's forecast.

    \b
    courtcast explain --model xgboost --tour wta --out figures
    courtcast explain --model linear_logit --show coefficients
    courtcast explain "Jannik Sinner" "Alcaraz C." --surface clay
    """
    if players or any(value for name, value in match.items() if name != "tour"):
        cells = one_match("explain", players, match)
        if view_name or features or season:
            raise click.UsageError("--show, --features and --season describe a model, so they go without players.")
    if features and (view_name not in ("dependence", "heat-map") if view_name else not out):
        raise click.UsageError("--features goes with --show dependence or --show heat-map.")
    if out and view_name == "coefficients":
        raise click.UsageError("The coefficients are a table only. Leave out --out.")

    import_module("courtcast.serving.explanations.views")  # The limit on threads reaches only loaded libraries.
    with reading(warehouse_path()) as connection, threadpool_limits(1):
        label_if_simulated(connection)
        simulated = is_simulated(connection)
        if players:
            served = serving.forecasting.serve_one(connection, cells)
            forecasts = serving.forecasting.forecast(connection, served, model, needs_estimators=True)
            shown, about = serving.match_view(forecasts), ""
            log.info("%s.", shown.title)
            views = {"reasons": shown}
        else:
            subject = serving.fit_subject(connection, model or DEFAULT_MODEL, match["tour"], season)
            model_views = serving.ModelViews(subject, features)
            shown = getattr(model_views, (view_name or "importance").replace("-", "_"))()
            views = {view_name or "importance": shown}
            for name in DRAWN_VIEWS[1:] if out and not view_name else ():
                with suppress(serving.NoSuchViewError):
                    views[name] = getattr(model_views, name.replace("-", "_"))()
            about = f": {subject.name}, {subject.tour.upper()}, {subject.season} held out"
    for name, view in views.items():
        if out and view.draw:
            view.draw(page := serving.Page(out / f"{name}.png", view.title + about, simulated))
            log.info("Drew %s", page.path)
    show(from_frame(shown.table), output_format)
    if "importance" in views and not no_store:
        with drafting(warehouse_path()) as draft:
            run_id = serving.store_importances(draft.connection, subject, views["importance"].table)
            draft.publish()
        log.info("Stored as run %d, in analytics.importances.", run_id)
