"""`run`, `backtest`, `train` and `fit-filter`."""

import logging
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from courtcast import flows, summaries
from courtcast.cli.completing import offering_models
from courtcast.cli.options import (
    cluster_option,
    comma_separated,
    common_options,
    fetch_option,
    file_options,
    format_option,
    is_demo,
    model_options,
    parse_seasons,
    removals_option,
    seasons_option,
    tour_option,
    warehouse_path,
)
from courtcast.cli.printing import aligned, show
from courtcast.cli.recording import recorded_by_prefect
from courtcast.cli.split_options import label_future, split_options, split_parameters
from courtcast.report.writing import refresh_report
from courtcast.serving.tables import from_frame
from courtcast.warehouse.builds import label_if_simulated
from courtcast.warehouse.database import reading, scalar
from courtcast.warehouse.publishing import work_folder

log = logging.getLogger("courtcast")


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@fetch_option
@file_options
@removals_option
@model_options
@seasons_option
@cluster_option
@format_option
@common_options
def run(
    paths: tuple[Path, ...],
    fetch: bool,
    files_tour: str | None,
    date_order: str | None,
    encoding: str | None,
    allow_removals: bool,
    models: list[str],
    all_levels: bool,
    seasons: list[int] | None,
    cluster: str | None,
    output_format: str,
) -> None:
    """The main job: ingest, build, check, backtest, train and report.

    \b
    courtcast run --demo
    courtcast run --fetch
    courtcast run ~/tennis/tennis-data ~/tennis/sackmann
    """

    warehouse = warehouse_path()
    if is_demo():
        if paths or fetch:
            raise click.UsageError("--demo simulates its own files: simulated and real matches never mix.")
        paths = (work_folder(warehouse) / "simulated",)

    def simulate_if_demo() -> None:
        if is_demo():
            log.info("Simulating a tour with invented players")
            import_module("courtcast.demo").write_demo(paths[0])

    with recorded_by_prefect(warehouse, models, bool(paths or fetch), fetch, simulate_if_demo):
        run_id = flows.run(
            warehouse,
            paths,
            fetch,
            files_tour,
            date_order,
            encoding,
            allow_removals,
            models,
            all_levels,
            seasons,
            cluster,
        )
    with reading(warehouse) as connection:
        log.info("\n%s\n", aligned(summaries.source_summary(connection)))
    if run_id is not None:
        _show_leaderboard(run_id, "all", output_format)
    log.info("\nThe warehouse is %s. Its predictions are in analytics.predictions.", warehouse)
    if report := refresh_report(warehouse):
        click.echo(f"The report is {report.absolute()}", err=output_format != "table")


@click.command()
@model_options
@split_options
@click.option(
    "--by",
    "slice_by",
    type=click.Choice(["all", "level", "surface", "season"]),
    default="all",
    help="Split the table.",
)
@click.option(
    "--against",
    metavar="A,B",
    callback=comma_separated,
    shell_complete=offering_models("pinnacle"),
    help="Compare with these models, or `pinnacle`.",
)
@click.option("--try-feature", metavar="X,Y", callback=comma_separated, help="Compare models with and without these.")
@cluster_option
@format_option
@common_options
def backtest(
    models: list[str],
    all_levels: bool,
    tour: str | None,
    slice_by: str,
    against: list[str],
    try_feature: list[str],
    cluster: str | None,
    output_format: str,
    **split: Any,
) -> None:
    """Forecast each season or tournament from the earlier ones, and rank the models.

    \b
    courtcast backtest --models elo,logistic --seasons 2015-2024 --tour atp
    courtcast backtest --try-feature my_feature
    courtcast backtest --split rolling-tournaments --window 12 --levels slam --seasons 2014-2022
    """

    references = [name for name in against if name not in ("pinnacle", "market")]
    chosen = split_parameters(tour, all_levels, **split)
    with recorded_by_prefect(warehouse_path(), [*models, *references]):
        run_id = flows.backtest(
            warehouse_path(), models, against=references, try_features=try_feature, cluster=cluster, **chosen
        )
    _show_leaderboard(run_id, slice_by, output_format, against if against or try_feature else None)


@click.command()
@click.option("--features", metavar="X,Y,Z", required=True, callback=comma_separated, help="The candidates.")
@click.option("--at-most-one", metavar="X,Y", callback=comma_separated, help="Candidates that exclude each other.")
@click.option(
    "--model",
    default="linear_logit",
    show_default=True,
    shell_complete=offering_models(),
    help="Any model that learns.",
)
@click.option("--all-levels", is_flag=True, help="Learn from and forecast qualifying, Challenger and ITF too.")
@split_options
@cluster_option
@format_option
@common_options
def subsets(
    features: list[str],
    at_most_one: list[str],
    model: str,
    all_levels: bool,
    tour: str | None,
    cluster: str | None,
    output_format: str,
    **split: Any,
) -> None:
    """Backtest a model on every subset of some features, and rank the subsets.

    \b
    courtcast subsets --features elo,rank,points,age,age_30 --at-most-one age,age_30 --tour atp
    """

    chosen = split_parameters(tour, all_levels, **split)
    with recorded_by_prefect(warehouse_path(), [model]):
        ranking = flows.subsets(warehouse_path(), features, at_most_one, model, cluster=cluster, **chosen)
    with reading(warehouse_path()) as connection:
        label_if_simulated(connection)
    show(label_future(from_frame(ranking), chosen["split"]), output_format)
    log.info("The winner was chosen on these matches, which flatters its scores. Confirm it on later seasons.")


@click.command()
@model_options
@tour_option
@format_option
@common_options
def train(models: list[str], all_levels: bool, tour: str | None, output_format: str) -> None:
    """Fit the models on all history, and store them for `predict`.

    \b
    courtcast train
    courtcast train --models fundamental,markov --tour wta
    """

    with recorded_by_prefect(warehouse_path(), models):
        run_id = flows.train(warehouse_path(), models, tour, all_levels)
    with reading(warehouse_path()) as connection:
        show(summaries.trained_models(connection, run_id), output_format)


@click.command("fit-filter")
@click.option(
    "--seasons", metavar="2006-2014", callback=parse_seasons, help="[default: the earlier half, at most nine]"
)
@tour_option
@click.option("--reset", is_flag=True, help="Go back to the shipped constants.")
@format_option
@common_options
def fit_filter(seasons: list[int] | None, tour: str | None, reset: bool, output_format: str) -> None:
    """Refit the skill filter's constants on your own results, then rebuild and retrain.

    Only backtests of later seasons are out of sample.

    \b
    courtcast fit-filter --seasons 2017-2020
    courtcast fit-filter --reset
    """

    show(flows.refit_filter(warehouse_path(), seasons, tour, reset), output_format)


def _show_leaderboard(run_id: int, slice_by: str, output_format: str, against: list[str] | None = None) -> None:

    with reading(warehouse_path()) as connection:
        label_if_simulated(connection)
        table = summaries.leaderboard(connection, run_id, slice_by)
        if against is not None:
            log.info("%s\n", aligned(table))
            table = summaries.comparisons(connection, run_id, slice_by, against)
        split = scalar(connection, "select split from store.runs where run_id = ?", [run_id])
        show(label_future(table, split), output_format)
        for line in summaries.beyond_the_market(connection, run_id):
            log.info("%s", line)
