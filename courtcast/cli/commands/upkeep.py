"""`retrain`, `schedule`, `ui` and `prune`."""

import logging
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from courtcast import flows, summaries
from courtcast.cli import options
from courtcast.cli.in_part import listing_refused_rows
from courtcast.cli.options import warehouse_path
from courtcast.cli.printing import show
from courtcast.cli.recording import recorded_by_prefect
from courtcast.flows.builds.building import Inputs
from courtcast.flows.retrains.changes import is_up_to_date
from courtcast.flows.retrains.retrain_record import holding_schedule, recording_attempt
from courtcast.report.writing import refresh_report
from courtcast.warehouse import pruning
from courtcast.warehouse.database import reading, require_file
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.publishing import drafting, work_folder

log = logging.getLogger("courtcast")

_retrain_options = options.combined(
    click.argument("paths", nargs=-1, type=click.Path(path_type=Path, exists=True)),
    options.fetch_option,
    options.file_options,
)


@click.command()
@_retrain_options
@options.removals_option
@click.option(
    "--unwatch", multiple=True, type=click.Path(path_type=Path), help="Stop looking at this path. Its rows stay."
)
@options.format_option
@options.common_options
@listing_refused_rows()
def retrain(fetch: bool, unwatch: tuple[Path, ...], output_format: str, **files: Any) -> None:
    """Do once what `schedule` does on a timetable.

    Loads what has changed in PATHS (by default, everything loaded before), builds, checks, retrains, and
    promotes each model that is not worse on recent matches. With nothing new, it does nothing.

    \b
    courtcast retrain
    courtcast retrain --fetch
    """

    warehouse, run_id = warehouse_path(), None
    with recording_attempt(warehouse):
        # Asked first, so that with nothing new no server is started.
        if fetch or unwatch or not is_up_to_date(warehouse, Inputs(**files)):
            with recorded_by_prefect(warehouse, (), bool(files["paths"] or fetch), fetch):
                run_id = flows.retrain(warehouse, fetch=fetch, unwatch=unwatch, **files)
            if run_id is not None and (page := refresh_report(warehouse)):
                log.info("The report is %s", page.absolute())
    if run_id is not None:
        with reading(warehouse_path()) as connection:
            show(summaries.trained_models(connection, run_id), output_format)


@click.command()
@_retrain_options
@click.option("--cron", required=True, help='Minute, hour, day, month and weekday: "0 6 * * 1" is Mondays at six.')
@click.option("--timezone", default="UTC", show_default=True, help="Such as Europe/Paris.")
@options.common_options
def schedule(cron: str, timezone: str, **files: Any) -> None:
    """Serve `retrain` as a Prefect deployment, until interrupted.

    \b
    courtcast schedule --cron "0 6 * * 1" --fetch
    """

    if not (files["paths"] or files["fetch"] or warehouse_path().exists()):
        raise click.UsageError("There is no warehouse yet, so name the files to load, or add --fetch.")
    warehouse = warehouse_path().resolve()
    with holding_schedule(warehouse), flows.prefect_server(warehouse, files["fetch"], "schedule") as server:
        flow = import_module("courtcast.cli.scheduled").scheduled_retrain
        flows.serve_schedule(flow, warehouse, {"folder": Path.cwd(), **files}, cron, timezone, server)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="On this machine only.  [default: a free one]")
@options.common_options
def ui(port: int | None) -> None:
    """Serve Prefect's page until interrupted: each run, backtest and retrain, with its tasks, logs and artifacts.

    \b
    courtcast ui --port 4200
    """
    if not work_folder(warehouse_path()).exists():
        require_file(warehouse_path())
    with flows.prefect_server(warehouse_path(), purpose="page", port=port) as server:
        click.echo(server.wait().removesuffix("/api"))
        if server.process:
            log.info("Open that in a browser. Ctrl-C stops it.")
            server.process.wait()
            raise CourtcastError(f"Prefect's server stopped. Its log is {server.log_file}")


@click.command()
@click.option("--keep", type=click.IntRange(1), required=True, help="How many of the latest feature states to keep.")
@options.common_options
def prune(keep: int) -> None:
    """Drop the inputs and fitted models of old runs, which can then no longer be replayed.

    Predictions, scores and the serving models always stay.

    \b
    courtcast prune --keep 4
    """

    require_file(warehouse_path())
    size_before = warehouse_path().stat().st_size
    with drafting(warehouse_path()) as draft:
        count = pruning.prune(draft.connection, keep)
        pruning.compact(draft)
        draft.publish()
    size = warehouse_path().stat().st_size
    log.info("Pruned %d feature states. The file went from %d MB to %d MB.", count, size_before / 1e6, size / 1e6)
