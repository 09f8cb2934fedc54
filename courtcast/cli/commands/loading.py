"""`fetch`, `ingest` and `build`."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from courtcast import summaries
from courtcast.cli import options
from courtcast.cli.in_part import listing_refused_rows
from courtcast.cli.options import warehouse_path
from courtcast.cli.printing import show
from courtcast.flows.builds import building
from courtcast.flows.builds.dbt_build import running_dbt
from courtcast.serving.tables import Table
from courtcast.warehouse.builds import has_results
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.fetch import mirror
from courtcast.warehouse.publishing import drafting
from courtcast.warehouse.settings import load_settings

log = logging.getLogger("courtcast")

_AFTER_RESULTS = "`courtcast build`, or `courtcast run` to backtest and train as well"


@click.command()
@click.option("--folder", type=click.Path(file_okay=False), help="Where the files go.  [default: courtcast-data]")
@click.option("--since", type=int, metavar="YEAR", help="The first season to download.  [default: 2000]")
@options.format_option
@options.common_options
def fetch(folder: str | None, since: int | None, output_format: str) -> None:
    """Download new results and odds from TennisMyLife and Valuebetennis.

    \b
    courtcast fetch --since 2015
    """

    settings = load_settings().fetch
    settings = replace(settings, folder=folder or settings.folder, since=since or settings.since)
    reports = mirror.fetch(settings)
    outcomes = ["downloaded", "unchanged", "absent"]
    rows = [(site.name, *(site.outcomes[outcome] for outcome in outcomes), len(site.problems)) for site in reports]
    show(Table(["site", *outcomes, "failed"], rows), output_format)
    if any(site.problems for site in reports):
        raise CourtcastError("Some files could not be fetched. Earlier copies of them were kept.")
    log.info("Next: `courtcast run %s`", settings.folder)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@options.file_options
@options.removals_option
@click.option("--no-link", is_flag=True, help="Only copy the rows into `raw`, and list the files.")
@click.option("--drop-carried", is_flag=True, help="Withdraw the matches kept from earlier versions of ongoing files.")
@options.format_option
@options.common_options
@listing_refused_rows()
def ingest(no_link: bool, drop_carried: bool, output_format: str, **files: Any) -> None:
    """Load files or folders, link their matches, and say what became of the rows.

    \b
    courtcast ingest ~/tennis
    courtcast ingest results.csv --tour wta --dates day-first
    """

    with drafting(warehouse_path()) as draft, running_dbt(draft) as dbt:
        if not no_link:
            dbt.start()
        report = building.load_files(draft, building.Inputs(**files), drop_carried)
        is_only_bets = {file.source for file in report.files} == {"bets"}
        if no_link or is_only_bets or not has_results(draft.connection):
            rows = [(file.label, file.layout, file.tour, file.outcome, file.rows) for file in report.files]
            summary = Table(["file", "layout", "tour", "outcome", "rows"], rows)
        else:
            building.link(dbt, report)
            summary = summaries.source_summary(draft.connection)
        if report.changed:
            draft.publish()
            log.info("Next: %s.", "`courtcast ledger`" if is_only_bets else _AFTER_RESULTS)
        else:
            log.info("Nothing has changed.")
    show(summary, output_format)


@click.command()
@click.option("--force", is_flag=True, help="Build even if no file and no SQL has changed.")
@options.removals_option
@options.format_option
@options.common_options
def build(force: bool, allow_removals: bool, output_format: str) -> None:
    """Run `dbt build` and the expectations, and publish the result if both pass.

    \b
    courtcast build
    courtcast build --force --verbose
    """

    with drafting(warehouse_path()) as draft:
        was_built = building.ensure_built(draft, force, allow_removals)
        summary = summaries.source_summary(draft.connection)
        if was_built:
            draft.publish()
        else:
            log.info("The warehouse is up to date.")
    show(summary, output_format)
