"""`retrain`, `schedule` and `prune`."""

import logging
from pathlib import Path

import click

from flows.commands.options import (
    combined,
    common_options,
    fetch_option,
    file_options,
    format_option,
    removals_option,
    warehouse_path,
)

log = logging.getLogger("courtcast")

_retrain_options = combined(
    click.argument("paths", nargs=-1, type=click.Path(path_type=Path, exists=True)), fetch_option, file_options
)


@click.command()
@_retrain_options
@removals_option
@click.option(
    "--unwatch", multiple=True, type=click.Path(path_type=Path), help="Stop looking at this path. Its rows stay."
)
@format_option
@common_options
def retrain(
    paths: tuple[Path, ...],
    fetch: bool,
    files_tour: str | None,
    date_order: str | None,
    encoding: str | None,
    allow_removals: bool,
    unwatch: tuple[Path, ...],
    output_format: str,
) -> None:
    """Do once what `schedule` does on a timetable.

    Loads what has changed in PATHS (by default, everything loaded before), builds, checks, retrains, and
    promotes each model that is not worse on recent matches. With nothing new, it does nothing.

    \b
    courtcast retrain
    courtcast retrain --fetch
    """
    from flows import summaries
    from flows.builds.building import Inputs
    from flows.retrains.retrain_record import recorded_retrain
    from flows.retrains.retraining import Retrain
    from flows.tables import show
    from warehouse.database import reading

    inputs = Inputs(paths, files_tour, date_order, encoding, allow_removals)
    run_id = recorded_retrain(Retrain(warehouse_path(), inputs, fetch, unwatch))
    if run_id is not None:
        with reading(warehouse_path()) as connection:
            show(summaries.trained_models(connection, run_id), output_format)


@click.command()
@_retrain_options
@click.option("--cron", required=True, help='Minute, hour, day, month and weekday: "0 6 * * 1" is Mondays at six.')
@click.option("--timezone", default="UTC", show_default=True, help="Such as Europe/Paris.")
@common_options
def schedule(
    paths: tuple[Path, ...],
    fetch: bool,
    files_tour: str | None,
    date_order: str | None,
    encoding: str | None,
    cron: str,
    timezone: str,
) -> None:
    """Serve `retrain` as a Prefect deployment, until interrupted.

    \b
    courtcast schedule --cron "0 6 * * 1" --fetch
    """
    from flows.builds.building import Inputs
    from flows.retrains import scheduling
    from flows.retrains.retraining import Retrain

    if not (paths or fetch or warehouse_path().exists()):
        raise click.UsageError("There is no warehouse yet, so name the files to load, or add --fetch.")
    inputs = Inputs(paths, files_tour, date_order, encoding)
    scheduling.schedule(Retrain(warehouse_path(), inputs, fetch), cron, timezone)


@click.command()
@click.option("--keep", type=click.IntRange(1), required=True, help="How many of the latest feature states to keep.")
@common_options
def prune(keep: int) -> None:
    """Drop the inputs and fitted models of old runs, which can then no longer be replayed.

    Predictions, scores and the serving models always stay.

    \b
    courtcast prune --keep 4
    """
    from warehouse import pruning
    from warehouse.database import require_file
    from warehouse.publishing import drafting

    require_file(warehouse_path())
    size_before = warehouse_path().stat().st_size
    with drafting(warehouse_path()) as draft:
        count = pruning.prune(draft.connection, keep)
        pruning.compact(draft)
        draft.publish()
    size = warehouse_path().stat().st_size
    log.info("Pruned %d feature states. The file went from %d MB to %d MB.", count, size_before / 1e6, size / 1e6)


COMMANDS = (retrain, schedule, prune)
