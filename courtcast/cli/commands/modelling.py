"""`run`, `backtest`, `compare`, `subsets`, `train` and `fit-filter`."""

import logging
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from courtcast import flows, summaries
from courtcast.cli import options
from courtcast.cli.completing import offering_models
from courtcast.cli.in_part import listing_refused_rows
from courtcast.cli.options import warehouse_path
from courtcast.cli.printing import aligned, show
from courtcast.cli.recording import recorded_by_prefect
from courtcast.cli.split_options import flow_parameters, label_future, split_options
from courtcast.report.writing import refresh_report
from courtcast.serving.tables import from_frame
from courtcast.warehouse.builds import label_if_simulated
from courtcast.warehouse.database import reading, scalar
from courtcast.warehouse.publishing import work_folder

log = logging.getLogger("courtcast")


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@options.fetch_option
@options.file_options
@options.removals_option
@options.model_options
@options.seasons_option
@options.cluster_option
@options.format_option
@options.common_options
@listing_refused_rows()
def run(paths: tuple[Path, ...], fetch: bool, models: list[str], output_format: str, **others: Any) -> None:
    """The main job: ingest, build, check, backtest, train and report.

    \b
    courtcast run --demo
    courtcast run --fetch
    courtcast run ~/tennis/tennis-data ~/tennis/sackmann
    """

    warehouse = warehouse_path()
    if options.is_demo():
        if paths or fetch:
            raise click.UsageError("--demo simulates its own files: simulated and real matches never mix.")
        paths = (work_folder(warehouse) / "simulated",)

    def simulate_if_demo() -> None:
        if options.is_demo():
            log.info("Simulating a tour with invented players")
            import_module("courtcast.demo.write").write_demo(paths[0])

    with recorded_by_prefect(warehouse, models, bool(paths or fetch), fetch, simulate_if_demo):
        run_id = flows.run(warehouse, paths, fetch, models=models, **others)
    with reading(warehouse) as connection:
        log.info("\n%s\n", aligned(summaries.source_summary(connection)))
    if run_id is not None:
        _show_leaderboard(run_id, "all", output_format)
    log.info("\nThe warehouse is %s. Its predictions are in analytics.predictions.", warehouse)
    if report := refresh_report(warehouse):
        click.echo(f"The report is {report.absolute()}", err=output_format != "table")


@click.command()
@options.model_options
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
    callback=options.comma_separated,
    shell_complete=offering_models("pinnacle"),
    help="Compare with these models, or `pinnacle`.",
)
@click.option(
    "--try-feature",
    "try_features",
    metavar="X,Y",
    callback=options.comma_separated,
    help="Compare models with and without these.",
)
@options.cluster_option
@options.format_option
@options.common_options
def backtest(models: list[str], slice_by: str, against: list[str], output_format: str, **others: Any) -> None:
    """Forecast each season or tournament from the earlier ones, and rank the models.

    \b
    courtcast backtest --models elo,logistic --seasons 2015-2024 --tour atp
    courtcast backtest --try-feature my_feature
    courtcast backtest --split rolling-tournaments --window 12 --levels slam --seasons 2014-2022
    """

    references = [name for name in against if name not in ("pinnacle", "market")]
    parameters = flow_parameters(**others)
    with recorded_by_prefect(warehouse_path(), [*models, *references]):
        run_id = flows.backtest(warehouse_path(), models, against=references, **parameters)
    _show_leaderboard(run_id, slice_by, output_format, against if against or others["try_features"] else None)


@click.command()
@click.argument("feature")
@click.option("--against", metavar="VERSION", help="Its number or hash.  [default: the last that a run has used]")
@options.model_options
@split_options
@options.cluster_option
@options.format_option
@options.common_options
def compare(feature: str, against: str | None, models: list[str], output_format: str, **others: Any) -> None:
    """Build an edited FEATURE, and backtest it against its earlier version, with the same models, folds and matches.

    \b
    courtcast compare days_since_injury
    courtcast compare days_since_injury --against 1 --models fundamental --seasons 2020-2024
    """

    parameters = flow_parameters(**others)
    with recorded_by_prefect(warehouse_path(), models):
        run_id = flows.compare(warehouse_path(), feature, against, models, **parameters)
    with reading(warehouse_path()) as connection:
        label_if_simulated(connection)
        gaps = summaries.version_gaps(connection, run_id)
    show(label_future(gaps, others["split"]), output_format)
    log.info("\n%s", summaries.version_verdict(gaps))


@click.command()
@click.option("--features", metavar="X,Y,Z", required=True, callback=options.comma_separated, help="The candidates.")
@click.option(
    "--at-most-one", metavar="X,Y", callback=options.comma_separated, help="Candidates that exclude each other."
)
@click.option(
    "--model",
    default="linear_logit",
    show_default=True,
    shell_complete=offering_models(),
    help="Any model that learns.",
)
@click.option("--all-levels", is_flag=True, help="Learn from and forecast qualifying, Challenger and ITF too.")
@split_options
@options.cluster_option
@options.format_option
@options.common_options
def subsets(output_format: str, **others: Any) -> None:
    """Backtest a model on every subset of some features, and rank the subsets.

    \b
    courtcast subsets --features elo,rank,points,age,age_30 --at-most-one age,age_30 --tour atp
    """

    parameters = flow_parameters(**others)
    with recorded_by_prefect(warehouse_path(), [others["model"]]):
        ranking = flows.subsets(warehouse_path(), **parameters)
    with reading(warehouse_path()) as connection:
        label_if_simulated(connection)
    show(label_future(from_frame(ranking), others["split"]), output_format)
    log.info("The winner was chosen on these matches, which flatters its scores. Confirm it on later seasons.")


@click.command()
@options.model_options
@options.tour_option
@options.format_option
@options.common_options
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
    "--seasons", metavar="2006-2014", callback=options.parse_seasons, help="[default: the earlier half, at most nine]"
)
@options.tour_option
@click.option("--reset", is_flag=True, help="Go back to the shipped constants.")
@options.format_option
@options.common_options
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
