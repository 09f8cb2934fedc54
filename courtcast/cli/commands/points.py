"""`points`."""

import logging
from dataclasses import replace
from typing import Any

import click

from courtcast import serving
from courtcast.cli import options
from courtcast.cli.match_options import match_options, one_match
from courtcast.cli.options import warehouse_path
from courtcast.cli.printing import show
from courtcast.modeling.points.exact import HIGHEST_CHANCE, LOWEST_CHANCE
from courtcast.modeling.points.rules import FinalSet, Rules
from courtcast.serving.points import LiveMatch, standing
from courtcast.warehouse.builds import label_if_simulated
from courtcast.warehouse.database import reading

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
@options.model_option("the best that the inputs allow")
@options.format_option
@options.common_options
def points(
    players: tuple[str, ...],
    serve: float | None,
    receive: float | None,
    score: str,
    server: str | None,
    final_set: str | None,
    no_ad: bool,
    view: str,
    model: str | None,
    output_format: str,
    **match: Any,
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
        cells = one_match("points", players, match)
        with reading(warehouse_path()) as connection:
            label_if_simulated(connection)
            forecasts = serving.forecasting.forecast(
                connection, serving.forecasting.serve_one(connection, cells), model
            )
        row = forecasts.rows.matches.iloc[0]
        log.info("%s against %s, best of %d, by `%s`.", row.player1_name, row.player2_name, row.best_of, row.model)
        rules = as_asked(forecasts.usual_rules())
        live = forecasts.live_match(rules, standing(score, next_server, rules))
    elif serve is None or receive is None or players:
        raise click.UsageError("Give either both --serve and --return, or two players and a --surface.")
    elif model or any(value for name, value in match.items() if name != "best_of"):
        raise click.UsageError("--surface, --date, --odds, --tournament, --round, --tour and --model need two players.")
    else:
        rules = as_asked(Rules(int(match["best_of"] or 3)))
        live = LiveMatch.of_chances(serve, receive, rules, standing(score, next_server, rules))
    if score:
        log.info("Player 1's score is read first, and player %s serves the next point.", server or 1)
    show(live.table(view), output_format)
