"""A past event's draw as it stood before the first match."""

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.modeling.draws.bracket import ROUNDS
from courtcast.modeling.draws.rebuilding import rebuild_draw
from courtcast.modeling.errors import ModelingError
from courtcast.serving.draws.draw import Draw, Setting
from courtcast.serving.draws.entries import Kind
from courtcast.serving.draws.events import main_draw
from courtcast.warehouse.errors import CourtcastError


def past_draw(connection: DuckDBPyConnection, event_id: str) -> Draw:
    matches = main_draw(connection, event_id).query("round != 'BR'")
    if matches.empty:
        raise CourtcastError("The files have no main draw for this event.")
    first = matches.iloc[0]
    refusal = f"{first.tournament} {first.season} cannot be replayed"
    if first.level == "team" or not matches["round"].isin(ROUNDS).all():
        kind = "is a team event" if first.level == "team" else "has a round robin or other rounds outside a bracket"
        raise CourtcastError(f"{refusal}: it {kind}. Only knockout draws can.")
    winners = matches["player1_id"].where(matches["player1_won"], matches["player2_id"])
    losers = matches["player2_id"].where(matches["player1_won"], matches["player1_id"])
    try:
        played = rebuild_draw(zip(matches["round"], winners, losers, strict=True))
    except ModelingError as error:
        raise CourtcastError(f"{refusal}: {error}, so the draw is unknown. Give it as a file.") from error

    sides = [
        matches[[f"player{side}_{column}" for column in ("id", "name", "entry")]].set_axis(
            ["player_id", "player_name", "tag"], axis="columns"
        )
        for side in (1, 2)
    ]
    # Later rows exist only for winners, so an entry is read from each player's first.
    entrants = pd.concat(sides).sort_index(kind="stable").drop_duplicates("player_id").set_index("player_id")
    places = entrants.reindex(pd.Index(played.places, name="player_id")).reset_index()
    is_bye = places["player_id"].isna().to_numpy()
    places = places.assign(
        kind=pd.Series(is_bye).map({True: Kind.BYE, False: Kind.PLAYER}),
        lookup=places["player_id"],
        rounds_won=is_bye[np.arange(len(places)) ^ 1].astype(int),
        rounds_loaded=lambda places: places["rounds_won"],
        rounds_won_in_the_end=places["player_id"].map(played.rounds_won),
    )
    return Draw(Setting.of(first, first.first_day), places, event_id)
