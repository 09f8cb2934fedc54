"""`features`, `leak-test` and `replay`."""

from datetime import datetime

import click

from courtcast import flows, serving, summaries
from courtcast.cli import options
from courtcast.cli.options import warehouse_path
from courtcast.cli.printing import show
from courtcast.serving.tables import Table, from_frame
from courtcast.warehouse.builds import require_build
from courtcast.warehouse.database import reading
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.publishing import drafting


@click.command()
@click.argument("pattern", default="")
@options.format_option
@options.common_options
def features(pattern: str, output_format: str) -> None:
    """List the features whose name contains PATTERN, with version, coverage, description and lineage.

    \b
    courtcast features elo
    courtcast features --format csv > features.csv
    """

    with reading(warehouse_path()) as connection:
        require_build(connection)
        show(summaries.feature_list(connection, pattern), output_format)


@click.command("leak-test")
@click.option(
    "--date", "day", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="[default: a busy recent day]"
)
@options.models_option
@options.format_option
@options.common_options
def leak_test(day: datetime | None, models: list[str], output_format: str) -> None:
    """Show by experiment that no feature or forecast depends on its own match or a later one.

    On a copy, it flips every result from a moment on and rebuilds, then cuts history there and rebuilds.

    \b
    courtcast leak-test --models elo,fundamental
    """

    chosen = serving.choose_models(models)
    with drafting(warehouse_path()) as draft:
        outcomes = flows.run_experiments(draft, chosen, day.date() if day else None)
    rows = [
        (
            *(outcome.experiment, outcome.day, outcome.matches, outcome.forecasts, outcome.has_passed),
            ", ".join(outcome.changed_features + outcome.changed_models),
        )
        for outcome in outcomes
    ]
    show(Table(["experiment", "date", "matches", "forecasts", "passed", "changed"], rows), output_format)
    if not all(outcome.has_passed for outcome in outcomes):
        raise CourtcastError("The past changed when the future did: there is a leak.")


@click.command()
@click.argument("run_id", type=int)
@options.format_option
@options.common_options
def replay(run_id: int, output_format: str) -> None:
    """Fit a stored run again on its stored inputs, and compare the forecasts. analytics.runs lists the runs.

    \b
    courtcast replay 1
    """

    with reading(warehouse_path()) as connection:
        summary = serving.replay(connection, run_id)
    show(from_frame(summary), output_format)
    if not summary["is_same"].all():
        raise CourtcastError("The replay differs. The models' code or a library's version has changed since the run.")
