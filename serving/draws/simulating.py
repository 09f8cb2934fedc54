"""Each player's chance of reaching each round, for a list of names or a past event."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from courtcast.modeling.draws.bracket import TITLE, round_names
from courtcast.modeling.draws.reaching import exact_chances, simulated_chances
from courtcast.serving.draws.draw import Draw
from courtcast.serving.draws.entries import Kind, parse_entry
from courtcast.serving.draws.events import find_event
from courtcast.serving.draws.files import read_draw
from courtcast.serving.draws.pairs import pair_chances, serve_pairs
from courtcast.serving.draws.past import past_draw
from courtcast.serving.draws.typed import typed_draw
from courtcast.serving.fixtures import UNNAMED_EVENT
from courtcast.serving.forecasting import Forecasts, default_day, forecast
from courtcast.serving.resolving import Resolver
from courtcast.warehouse.builds import require_build
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources.limits import MAX_CELL_CHARACTERS, overlong

log = logging.getLogger("courtcast")

SIMULATIONS = 1000
FEWEST_SIMULATIONS, MOST_SIMULATIONS = 100, 100_000
# How much of `skill_sd` lasts through an event. Chosen on the Slams of 2010-14 by `benchmarks/draws.py --tune`.
CARRIED_SHARE = 0.4


@dataclass(frozen=True)
class DrawForecast:
    """`chances` has a row for each place, and a column for each of `rounds`. `simulations` is None if exact."""

    draw: Draw
    chances: NDArray
    pairs: Forecasts
    simulations: int | None
    seed: int | None

    @property
    def rounds(self) -> list[str]:
        return [*round_names(len(self.chances))[1:], TITLE]

    def description(self) -> str:
        setting, matches = self.draw.setting, self.pairs.rows.matches
        method = f"{self.simulations:,} simulations with seed {self.seed}" if self.simulations else "exact"
        return (
            f"{setting.tournament} ({setting.tour}), {setting.surface}, best of {setting.best_of}, as known before "
            f"{setting.day}: {f'`{matches.model.iloc[0]}`, {method}' if len(matches) else 'no match needs a model'}."
        )

    def table(self) -> pd.DataFrame:
        """One row for each player, the likeliest champion first. A replay says how far each one went."""
        places = self.draw.places
        table = pd.DataFrame(self.chances, columns=self.rounds)
        table.insert(0, "position", places.index + 1)
        table.insert(1, "player", places["player_name"])
        table = table[places["kind"] != Kind.BYE]
        if self.draw.event_id:
            names = np.array([*round_names(len(places)), TITLE])
            table["reached"] = names[places.loc[table.index, "rounds_won_in_the_end"].astype(int)]
        return table.sort_values(self.rounds[::-1], ascending=False, kind="stable", ignore_index=True)


def simulation_count(is_exact: bool, asked: int | None) -> int | None:
    """What a user's two options come to. None is exact."""
    if is_exact:
        return None
    return SIMULATIONS if asked is None else asked


def given_draw(
    connection: DuckDBPyConnection,
    names: Sequence[str] | Path,
    surface: str | None,
    tournament: str | None,
    best_of: int | str | None,
    day: date | str | None,
    tour: str | None,
    won: Sequence[str],
    encoding: str | None = None,
) -> Draw:
    listed = () if isinstance(names, str | Path) else names
    if any(len(str(name)) > MAX_CELL_CHARACTERS for name in (*listed, *won)):
        raise CourtcastError(f"{overlong('A name')}.")
    require_build(connection)
    resolver = Resolver(connection)
    if isinstance(names, str | Path):
        entries, place = read_draw(Path(names), encoding, resolver.players.may_be_a_player), f"{names} line"
    else:
        entries, place = [parse_entry(line, str(name)) for line, name in enumerate(names, 1)], "Line"
    setting = {
        "surface": surface,
        "tournament": tournament or UNNAMED_EVENT,
        "best_of": str(best_of) if best_of else None,
        "date": str(day or default_day(connection)),
        "tour": tour,
    }
    return typed_draw(connection, resolver, entries, setting, [won] if isinstance(won, str) else won, place)


def replayed_draw(
    connection: DuckDBPyConnection, tournament: str, season: int, tour: str | None = None, day: date | None = None
) -> Draw:
    draw = past_draw(connection, find_event(connection, tournament, season, tour, day))
    if byes := (draw.places["kind"] == Kind.BYE).sum():
        log.info("Players with no first-round match in the files are taken to have had a bye: %d of them.", byes)
    return draw


def forecast_draw(
    connection: DuckDBPyConnection,
    draw: Draw,
    model: str | None = None,
    simulations: int | None = SIMULATIONS,
    seed: int = 0,
) -> DrawForecast:
    if simulations is not None and not (FEWEST_SIMULATIONS <= simulations <= MOST_SIMULATIONS and seed >= 0):
        raise CourtcastError(
            f"Give from {FEWEST_SIMULATIONS} to {MOST_SIMULATIONS:,} simulations, and a seed that is not negative."
        )
    served = serve_pairs(connection, draw)
    forecasts = forecast(connection, served, model) if len(served) else Forecasts(served, [], [])
    pairs = pair_chances(draw, forecasts.rows)
    if simulations is None:
        return DrawForecast(draw, exact_chances(pairs.beats), forecasts, None, None)
    chances = simulated_chances(pairs.beats, CARRIED_SHARE * pairs.skill_sd, simulations, seed)
    return DrawForecast(draw, chances, forecasts, simulations, seed)
