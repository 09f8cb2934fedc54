"""The options that say which matches a backtest uses, and how it splits them."""

import logging
from typing import Any

import click

from courtcast.cli.completing import offering
from courtcast.cli.options import combined, comma_separated, parse_seasons, tour_option
from courtcast.modeling.splits import SPLITS, trains_on_future, window_of
from courtcast.serving.tables import Table
from courtcast.summaries import FUTURE_WARNING

LEVELS = ("slam", "masters", "tour", "finals", "team", "challenger", "itf")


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


def flow_parameters(
    levels: list[str], first_season: int | None, last_season: int | None, with_odds: bool, **others: Any
) -> dict[str, Any]:
    """Check the options, and gather those that choose matches, as the flows `backtest` and `subsets` take them."""
    window_of(others["split"], others["window"])
    if unknown := [level for level in levels if level not in LEVELS]:
        raise click.UsageError(f"There is no level {unknown[0]!r}. Choose from {', '.join(LEVELS)}.")
    if {"challenger", "itf"} & set(levels) and not others["all_levels"]:
        raise click.UsageError("Challenger and ITF matches need --all-levels too.")
    if others["pool_tours"] and others["tour"]:
        raise click.UsageError("Give either --tour or --pool-tours.")
    if first_season and last_season and last_season < first_season:
        raise click.UsageError("--last-season is before --first-season.")
    required = ["player1_market_probability"] if with_odds else []
    matches = {"levels": levels, "first_season": first_season, "last_season": last_season}
    return others | {"matches": matches | {"required_features": required}}


def label_future(table: Table, split: str) -> Table:
    """The label is a column as well as a warning, so that it survives being saved to a file."""

    if not trains_on_future(split):
        return table
    logging.getLogger("courtcast").warning(FUTURE_WARNING)
    return Table([*table.columns, "trains_on_future"], [[*row, True] for row in table.rows])
