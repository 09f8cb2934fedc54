"""Frames of forecasts. Unlike the commands, these store nothing."""

import datetime
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from courtcast import serving
from courtcast.access import Warehouse, as_list, labelled, opened, reported_as_ours, require_among
from courtcast.modeling.points.exact import HIGHEST_CHANCE, LOWEST_CHANCE
from courtcast.modeling.points.rules import FinalSet, Rules
from courtcast.serving.cards.pricing import Staking, priced, with_own_columns
from courtcast.serving.cards.reading import fixtures_from
from courtcast.serving.fixtures import serve
from courtcast.serving.forecasting import forecast
from courtcast.serving.points import LiveMatch, standing
from courtcast.warehouse.errors import CourtcastError


def predict(
    matches: pd.DataFrame,
    model: str | None = None,
    warehouse: Warehouse = None,
    *,
    bankroll: float | None = None,
    kelly_fraction: float = Staking.kelly_fraction,
    bankroll_share: float = Staking.bankroll_share,
) -> pd.DataFrame:
    """A forecast for each row of `matches`, with edges, stakes and the frame's own columns.

    `matches` has the columns `player`, `opponent`, `date` and `surface`, and may have any other column of a card.
    """

    card, staking = fixtures_from(matches), Staking(bankroll, kelly_fraction, bankroll_share)
    with opened(warehouse) as connection:
        table = priced(connection, forecast(connection, serve(connection, card), model).rows, staking)
        return labelled(connection, with_own_columns(table, card.written).set_axis(matches.index))


def simulate(
    draw: Sequence[str] | str | Path,
    *,
    surface: str | None = None,
    tournament: str | None = None,
    best_of: int | None = None,
    date: datetime.date | str | None = None,
    tour: str | None = None,
    won: str | Sequence[str] = (),
    model: str | None = None,
    exact: bool = False,
    simulations: int | None = None,
    seed: int = 0,
    warehouse: Warehouse = None,
) -> pd.DataFrame:
    """Each player's chance of reaching each round. `draw` is the names in draw order, or a file of them."""

    if not (surface or tournament):
        raise CourtcastError("Give a `surface` or a `tournament`.")
    count = serving.simulation_count(exact, simulations)
    with opened(warehouse) as connection:
        given = serving.given_draw(connection, draw, surface, tournament, best_of, date, tour, won)
        return labelled(connection, serving.forecast_draw(connection, given, model, count, seed).table())


def outlook(
    player: str,
    *,
    measures: str | Sequence[str] = (),
    models: str | Sequence[str] = (),
    through: int | None = None,
    tour: str | None = None,
    warehouse: Warehouse = None,
) -> pd.DataFrame:
    """The five seasons after `through`, as medians with 95% intervals, if the player stays on tour."""

    columns = ["player", "measure", "model", "season", "forecast", "low", "high", "actual"]
    with opened(warehouse) as connection:
        career = serving.outlooks.load_career(connection, player, as_list(measures), through, tour)
        return labelled(connection, career.forecasts(as_list(models))[columns])


def points(
    serve: float,
    receive: float,
    *,
    best_of: int = 3,
    score: str = "",
    server: int | None = None,
    final_set: str = "tiebreak",
    no_ad: bool = False,
    show: str = "chances",
) -> pd.DataFrame:
    """The point model, from player 1's chances of a point on serve and on return. It needs no warehouse.

    `show` is "chances", or the distribution of the "sets", "games" or "handicap".
    """

    if not all(LOWEST_CHANCE <= chance <= HIGHEST_CHANCE for chance in (serve, receive)):
        raise CourtcastError(f"`serve` and `receive` are probabilities from {LOWEST_CHANCE} to {HIGHEST_CHANCE}.")
    require_among("best_of", best_of, (3, 5))
    require_among("server", server, (None, 1, 2))
    require_among("final_set", final_set, [rule.value for rule in FinalSet])
    require_among("show", show, ("chances", "sets", "games", "handicap"))
    rules = Rules(best_of, FinalSet(final_set), no_ad)
    with reported_as_ours():
        table = LiveMatch.of_chances(serve, receive, rules, standing(score, server, rules)).table(show)
    return pd.DataFrame(list(table.rows), columns=list(table.columns))
