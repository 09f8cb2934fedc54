"""Options that several commands share."""

import codecs
import logging
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from courtcast.cli.completing import offering, offering_models
from courtcast.warehouse.settings import DATE_ORDERS, DEMO_WAREHOUSE, default_warehouse, load_settings

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def combined(*decorators: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _remember(context: click.Context, option: click.Parameter, value: Any) -> None:
    """These options may stand before or after the command's name."""
    if value:
        context.meta[str(option.name)] = value


def _be_verbose(context: click.Context, option: click.Parameter, value: bool) -> None:
    if value:
        logging.getLogger("courtcast").setLevel(logging.DEBUG)


common_options = combined(
    click.option(
        "--warehouse",
        type=click.Path(path_type=Path),
        callback=_remember,
        expose_value=False,
        help="The DuckDB file.  [default: $COURTCAST_WAREHOUSE, else ./courtcast.duckdb]",
    ),
    click.option(
        "--demo",
        is_flag=True,
        callback=_remember,
        expose_value=False,
        help=f"Use the simulated tour, in ./{DEMO_WAREHOUSE}.",
    ),
    click.option(
        "--verbose",
        is_flag=True,
        callback=_be_verbose,
        expose_value=False,
        help="Show the libraries' logs too.",
    ),
)


def is_demo() -> bool:
    return bool(click.get_current_context().meta.get("demo"))


def warehouse_path() -> Path:
    load_settings()  # A mistake in the settings is an error even where they would not be used.
    named = click.get_current_context().meta.get("warehouse") or os.environ.get("COURTCAST_WAREHOUSE")
    return Path(named or (DEMO_WAREHOUSE if is_demo() else default_warehouse()))


format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "csv", "json"]),
    default="table",
    show_default=True,
    help="How to print the result.",
)
dates_option = click.option(
    "--dates",
    "date_order",
    type=click.Choice(list(DATE_ORDERS)),
    callback=lambda context, option, value: DATE_ORDERS.get(value),
    help="How to read 01/02/2024. A file that is plainly in the other order keeps its own.",
)


def _parse_encoding(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    if value is None:
        return None
    try:
        "a".encode(value)
    except (LookupError, ValueError) as error:
        raise click.BadParameter(f"{value!r} is not a text encoding, such as cp1252 or cp1250.") from error
    return codecs.lookup(value).name


encoding_option = click.option(
    "--encoding", metavar="NAME", callback=_parse_encoding, help="Of text that is not UTF-8, such as cp1250."
)
removals_option = click.option(
    "--allow-removals", is_flag=True, help="Load a file even though many of its earlier rows are gone."
)
file_options = combined(
    click.option(
        "--tour",
        type=click.Choice(["atp", "wta"], case_sensitive=False),
        help="The tour of files whose header and name do not tell.",
    ),
    dates_option,
    encoding_option,
)
tour_option = click.option(
    "--tour", type=click.Choice(["atp", "wta", "other"], case_sensitive=False), help="Only this tour."
)


def comma_separated(context: click.Context, option: click.Parameter, value: str | None) -> list[str]:
    return list(dict.fromkeys(name.strip() for name in (value or "").split(",") if name.strip()))


def parse_seasons(context: click.Context, option: click.Parameter, value: str | None) -> list[int] | None:
    if value is None:
        return None
    seasons: set[int] = set()
    for part in value.replace(" ", "").split(","):
        if not (found := re.fullmatch(r"(\d{4})(?:-(\d{2})?(\d{2}))?", part)):
            raise click.BadParameter(f"{part!r} is not a season or a range, such as 2024 or 2015-2024.")
        first = int(found[1])
        last = int((found[2] or found[1][:2]) + found[3]) if found[3] else first
        if last < first:
            raise click.BadParameter(f"{part} ends before it starts.")
        seasons.update(range(first, last + 1))
    return sorted(seasons)


def model_option(default: str) -> Decorator:
    return click.option("--model", shell_complete=offering_models(), help=f"[default: {default}]")


surface_option = click.option(
    "--surface", shell_complete=offering(("hard", "clay", "grass", "carpet")), help="hard, clay, grass or carpet."
)
models_option = click.option(
    "--models",
    metavar="A,B",
    callback=comma_separated,
    shell_complete=offering_models(),
    help="Instead of the default models.",
)
model_options = combined(
    models_option,
    click.option("--all-levels", is_flag=True, help="Learn from and forecast qualifying, Challenger and ITF too."),
)
seasons_option = click.option(
    "--seasons",
    metavar="2015-2024",
    callback=parse_seasons,
    help="The seasons to forecast.  [default: the last ten]",
)
cluster_option = click.option(
    "--cluster",
    metavar="tcp://HOST:8786",
    envvar="COURTCAST_CLUSTER",
    help="Fit the folds on this Dask scheduler's workers.  [default: $COURTCAST_CLUSTER]",
)
fetch_option = click.option("--fetch", is_flag=True, help="First download from the live sources, and load those too.")
