"""`points`."""

import logging
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from courtcast import serving
from courtcast.cli.commands.predicting import match_cells, match_options, require_one_match
from courtcast.cli.options import common_options, format_option, model_option, tour_option, warehouse_path
from courtcast.cli.printing import show
from courtcast.modeling.points.exact import HIGHEST_CHANCE, LOWEST_CHANCE
from courtcast.modeling.points.rules import FinalSet, Rules
from courtcast.warehouse.builds import label_if_simulated
from courtcast.warehouse.database import reading

if TYPE_CHECKING:
    from courtcast.serving.forecasting import Forecasts

log = logging.getLogger("courtcast")

# A bare number below this is more likely a slip than a percentage.
_LOWEST_BARE_PERCENTAGE = 10


def parse_chance(context: click.Context, option: click.Parameter, value: str | None) -> float | None:
    if value is None:
        return None

    text = value.strip().replace(",", ".")
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        number = float("nan")
    chance = number / 100 if text.endswith("%") or number >= _LOWEST_BARE_PERCENTAGE else number
    if not LOWEST_CHANCE <= chance <= HIGHEST_CHANCE:
        raise click.BadParameter(
            f"{value!r} is not a probability from {LOWEST_CHANCE} to {HIGHEST_CHANCE}. Write it as 0.65 or 65%."
        )
    return chance


@click.command()
@click.argument("players", nargs=-1, metavar="[A B]")
@click.option("--serve", metavar="P", callback=parse_chance, help="Player 1's chance of a point on their own serve.")
@click.option("--return", "receive", metavar="Q", callback=parse_chance, help="And on the opponent's serve.")
@click.option("--score", default="", help='Sets, games and points so far, player 1 first: "6-4 3-2 30-15".')
@click.option("--server", type=click.Choice(["1", "2"]), help="Who serves the next point.  [default: 1, or the toss]")
@click.option(
    "--final-set",
    type=click.Choice([rule.value for rule in FinalSet]),
    help="[default: tiebreak, or the tournament's rule]",
)
@click.option("--no-ad", is_flag=True, help="One point decides a game at deuce.")
@click.option(
    "--show",
    "view",
    type=click.Choice(["chances", "sets", "games", "handicap"]),
    default="chances",
    show_default=True,
    help="Or the distribution of the score in sets, the total games or player 1's margin in games.",
)
@match_options
@tour_option
@model_option("the best that the inputs allow")
@format_option
@common_options
def points(
    players: tuple[str, ...],
    serve: float | None,
    receive: float | None,
    score: str,
    server: str | None,
    final_set: str | None,
    no_ad: bool,
    view: str,
    best_of: str | None,
    surface: str | None,
    day: str | None,
    odds: tuple[str, str] | None,
    tournament: str | None,
    round_name: str | None,
    tour: str | None,
    model: str | None,
    output_format: str,
) -> None:
    """Player 1's chances of the game, tie-break, set and match, from the start or from a live score.

    \b
    courtcast points --serve 0.65 --return 0.40 --best-of 5
    courtcast points Sinner Alcaraz --surface clay --score "6-4 3-2 30-15" --server 2
    """

    def as_asked(usual: Rules) -> Rules:
        return replace(usual, final_set=FinalSet(final_set or usual.final_set), is_no_ad=no_ad)

    next_server = int(server) if server else None

    if players and serve is None and receive is None:
        require_one_match("points", players, surface or tournament)
        forecasts = _forecast(players, match_cells(surface, best_of, day, odds, tournament, round_name, tour), model)
        rules = as_asked(forecasts.usual_rules())
        live = forecasts.live_match(rules, serving.points.standing(score, next_server, rules))
    elif serve is None or receive is None or players:
        raise click.UsageError("Give either both --serve and --return, or two players and a --surface.")
    elif any((surface, day, odds, tournament, round_name, tour, model)):
        raise click.UsageError("--surface, --date, --odds, --tournament, --round, --tour and --model need two players.")
    else:
        rules = as_asked(Rules(int(best_of or 3)))
        live = serving.points.LiveMatch.of_chances(
            serve, receive, rules, serving.points.standing(score, next_server, rules)
        )
    if score:
        log.info("Player 1's score is read first, and player %s serves the next point.", server or 1)
    show(live.table(view), output_format)


def _forecast(players: tuple[str, ...], match: dict[str, str | None], model: str | None) -> "Forecasts":

    with reading(warehouse_path()) as connection:
        label_if_simulated(connection)
        given = serving.forecasting.one_fixture(connection, players, match)
        forecasts = serving.forecasting.forecast(connection, serving.fixtures.serve(connection, given, False), model)
    row = forecasts.rows.matches.iloc[0]
    log.info("%s against %s, best of %d, by `%s`.", row.player1_name, row.player2_name, row.best_of, row.model)
    return forecasts
