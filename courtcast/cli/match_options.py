"""The options that describe one match. They are named as a fixtures file's columns."""

from typing import Any

import click

from courtcast.cli.options import combined, surface_option, tour_option

match_options = combined(
    surface_option,
    click.option("--best-of", type=click.Choice(["3", "5"])),
    click.option("--date", metavar="YYYY-MM-DD", help="[default: today, or the day after the results end]"),
    click.option("--odds", nargs=2, metavar="A B", help="On each player: 1.8, 4/5 or -125."),
    click.option("--tournament", help="Tells the level, the host country and, if left out, the surface."),
    click.option("--round", help="Such as R32, QF or F."),
    tour_option,
)


def one_match(command: str, players: tuple[str, ...], match: dict[str, Any]) -> dict[str, str | None]:
    """The fixture's cells."""
    if len(players) != 2 or not (match["surface"] or match["tournament"]):
        raise click.UsageError(f'Name two players and a --surface, as in: {command} "A B" "C D" --surface clay')
    odds1, odds2 = match["odds"] or (None, None)
    return {**match, "player1": players[0], "player2": players[1], "odds1": odds1, "odds2": odds2}
