"""The options that say which matches a backtest uses, and how it splits them."""

import logging
from typing import TYPE_CHECKING

import click

from flows.commands.completion import offering
from flows.commands.options import combined, comma_separated, parse_seasons, tour_option

if TYPE_CHECKING:
    from flows.backtests.backtesting import BacktestPlan
    from flows.tables import Table

# As in `modeling.splits`, which is too slow to import for `--help`.
SPLITS = ("yearly", "rolling-seasons", "expanding-tournaments", "rolling-tournaments", "leave-one-tournament-out")
LEVELS = ("slam", "masters", "tour", "finals", "team", "challenger", "itf")
FUTURE_WARNING = "TRAINS ON THE FUTURE: these models also learnt from later matches, so this is no forecast record."

split_options = combined(
    click.option("--split", type=click.Choice(SPLITS), default="yearly", show_default=True),
    click.option(
        "--window", type=click.IntRange(min=1), help="A rolling split's length.  [default: 3 seasons, 12 tournaments]"
    ),
    click.option(
        "--seasons",
        metavar="2015-2024",
        callback=parse_seasons,
        help="The seasons to forecast.  [default: the last ten; by tournament, the last one]",
    ),
    tour_option,
    click.option("--pool-tours", is_flag=True, help="Treat the ATP's and the WTA's matches as one set."),
    click.option(
        "--levels",
        metavar="slam,masters",
        callback=comma_separated,
        shell_complete=offering(LEVELS),
        help="Use only these levels' matches.",
    ),
    click.option("--first-season", type=click.IntRange(1800, 9999), metavar="YEAR", help="Use no earlier match."),
    click.option("--last-season", type=click.IntRange(1800, 9999), metavar="YEAR", help="Use no later match."),
    click.option("--with-odds", is_flag=True, help="Use only matches with odds."),
)


def plan_from_options(
    tour: str | None,
    all_levels: bool,
    *,
    split: str,
    window: int | None,
    seasons: list[int] | None,
    pool_tours: bool,
    levels: list[str],
    first_season: int | None,
    last_season: int | None,
    with_odds: bool,
) -> "BacktestPlan":
    if unknown := [level for level in levels if level not in LEVELS]:
        raise click.UsageError(f"There is no level {unknown[0]!r}. Choose from {', '.join(LEVELS)}.")
    if {"challenger", "itf"} & set(levels) and not all_levels:
        raise click.UsageError("Challenger and ITF matches need --all-levels too.")
    if pool_tours and tour:
        raise click.UsageError("Give either --tour or --pool-tours.")
    if first_season and last_season and last_season < first_season:
        raise click.UsageError("--last-season is before --first-season.")

    from flows.backtests.backtesting import BacktestPlan
    from modeling.estimators.catalogue import ODDS
    from warehouse.snapshots import MatchSelection

    matches = MatchSelection(tuple(levels), first_season, last_season, (ODDS.column,) if with_odds else ())
    return BacktestPlan(split, seasons, window=window, matches=matches, is_pooled=pool_tours)


def label_future(table: "Table", split: str) -> "Table":
    """The label is a column as well as a warning, so that it survives being saved to a file."""
    from flows.tables import Table
    from modeling.splits import trains_on_future

    if not trains_on_future(split):
        return table
    logging.getLogger("courtcast").warning(FUTURE_WARNING)
    return Table([*table.columns, "trains_on_future"], [[*row, True] for row in table.rows])
