"""`bets`."""

import logging
from collections.abc import Callable
from typing import Any

import click

from courtcast import flows, serving
from courtcast.cli import options
from courtcast.cli.completing import offering, offering_models
from courtcast.cli.options import warehouse_path
from courtcast.cli.printing import show
from courtcast.modeling.betting.grid import Grid
from courtcast.modeling.betting.strategy import CARD, FAVOURITES, PRICES, QUOTES, RETIREMENTS, SIDES, STAKINGS, Strategy
from courtcast.warehouse.builds import label_if_simulated
from courtcast.warehouse.database import reading
from courtcast.warehouse.publishing import drafting

log = logging.getLogger("courtcast")


def _several(kind: click.ParamType) -> Callable[[click.Context, click.Parameter, str | None], list[Any]]:
    def parse(context: click.Context, option: click.Parameter, value: str | None) -> list[Any]:
        parts = options.comma_separated(context, option, value and value.lower())
        if value is not None and not parts:
            raise click.BadParameter("Give at least one value.")
        if parts == ["all"] and isinstance(kind, click.Choice):
            return list(kind.choices)
        return [kind.convert(part, option, context) for part in parts]

    return parse


@click.command(context_settings={"show_default": True})
@click.option(
    "--models",
    metavar="A,B",
    callback=options.comma_separated,
    shell_complete=offering_models("always"),
    help="`always` is the baseline that backs its side in every match.  [default: all with stored forecasts]",
)
@click.option(
    "--agree", metavar="N,M", callback=_several(click.IntRange(min=1)), help="Also bet when N of the models agree."
)
@click.option(
    "--side",
    metavar="A,B",
    default="either",
    callback=_several(click.Choice(SIDES)),
    shell_complete=offering(SIDES),
    help=f"{', '.join(SIDES)}.",
)
@click.option("--favourite-by", type=click.Choice(FAVOURITES), default=Strategy.favourite_by)
@click.option(
    "--bookmaker",
    metavar="A,B",
    callback=_several(click.STRING),
    shell_complete=offering(("average", "best", "pinnacle", "bet365")),
    help="average, best, pinnacle, bet365, or any other in analytics.odds.  [default: average]",
)
@click.option(
    "--quote",
    type=click.Choice(QUOTES),
    help="Opening odds and a card's add closing-line value.  [default: closing; with --split live, card]",
)
@click.option(
    "--prices",
    type=click.Choice(PRICES),
    default=Strategy.prices,
    help="Takeable prices leave out those far above the market, and shorten pairs that guarantee a profit.",
)
@click.option(
    "--min-edge",
    metavar="X,Y",
    default=str(Strategy.min_edge),
    callback=_several(click.FLOAT),
    help="The least expected profit per unit: 0.05 is 5%.",
)
@click.option("--min-odds-gap", default=Strategy.min_odds_gap, help="The least excess of the odds over fair odds.")
@click.option(
    "--staking",
    metavar="A,B",
    default="flat",
    callback=_several(click.Choice(STAKINGS)),
    shell_complete=offering((*STAKINGS, "all")),
    help=f"{', '.join(STAKINGS)}, or all.",
)
@click.option("--bankroll", default=Strategy.bankroll, help="What there is to start with.")
@click.option("--bankroll-share", default=Strategy.bankroll_share, help="The proportional stake, and Kelly's cap.")
@click.option("--kelly-fraction", default=Strategy.kelly_fraction, help="0.5 is half Kelly.")
@click.option("--reset/--no-reset", "resets_each_season", default=True, help="Start each season with a new bankroll.")
@click.option(
    "--retirements",
    type=click.Choice(RETIREMENTS),
    default=Strategy.retirements,
    help="Whether bets are void, stand once a set is complete, or always stand.",
)
@click.option("--split", default="yearly", help="The split of the stored forecasts, or `live`.")
@click.option("--run", "run_id", type=int, help="Use this run's forecasts.  [default: each model's newest]")
@click.option("--seasons", metavar="2015-2024", callback=options.parse_seasons, help="Only these seasons.")
@options.tour_option
@options.format_option
@options.common_options
def bets(
    models: list[str],
    agree: list[int],
    side: list[str],
    bookmaker: list[str],
    min_edge: list[float],
    staking: list[str],
    split: str,
    run_id: int | None,
    seasons: list[int] | None,
    tour: str | None,
    output_format: str,
    **rules: Any,
) -> None:
    """Try betting strategies on stored forecasts. Options that take lists are tried in every combination.

    \b
    courtcast bets --models blend --bookmaker pinnacle --min-edge 0.01,0.05
    courtcast bets --models elo,logistic,xgboost --agree 2,3 --side favourite,longshot --staking all
    courtcast bets --models informed --bookmaker pinnacle --quote opening --staking kelly --kelly-fraction 0.25
    """

    choice = serving.ForecastChoice(models, split, tour, seasons, run_id)
    # Mistakes are found before the warehouse is copied.
    with reading(warehouse_path()) as connection:
        rules["quote"] = rules["quote"] or (Strategy.quote if bookmaker else serving.usual_quote(connection, split))
        if rules["quote"] == CARD and bookmaker:
            raise click.UsageError("A card has its own prices, so --quote card takes no --bookmaker.")
        bookmaker = bookmaker or [CARD if rules["quote"] == CARD else Strategy.bookmaker]
        stored = serving.chosen_forecasts(connection, choice, rules["quote"])
        label_if_simulated(connection)
    names = [name for name in models or sorted(stored["model"].unique()) if name != serving.BASELINE]
    strategies = Grid(names, serving.BASELINE in models, agree, side, bookmaker, staking, min_edge).strategies(**rules)
    with drafting(warehouse_path()) as draft:
        flows.ensure_prices(draft)
        bets_run, trials = serving.bet_on_stored(draft.connection, choice, stored, strategies)
        draft.publish()
    if split == "leave-one-tournament-out":
        log.warning("TRAINED ON THE FUTURE: these forecasts learnt from later matches, so nobody could have bet them.")
    show(serving.strategy_table(trials), output_format)
    log.info("\n%s", "\n".join(filter(None, [serving.rules_note(strategies[0]), serving.luck_note(trials)])))
    log.info("Every bet is in analytics.bets, with run_id = %d.", bets_run)
