"""Whom each placed bet is on. `analytics.placed_bets` settles them."""

from typing import Any

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.modeling.resolver.readings import Reading
from courtcast.serving.cards.reading import split_pairing
from courtcast.serving.resolving import Resolver
from courtcast.serving.typed.pairs import KnownPairs
from courtcast.warehouse.database import append

_AS_PARSED = ["file", "line", "bet_date", "bookmaker", "market", "games_line", "odds", "stake", "stated_outcome"]
# The days from a bet to its fixture, the likeliest first.
_DAYS_AHEAD = (0, 1, 2, 3)
_SIDES = {"1": 0, "home": 0, "player1": 0, "2": 1, "away": 1, "player2": 1}


def read_bets(connection: DuckDBPyConnection, resolver: Resolver) -> None:
    """Fill `store.placed_bets` anew."""
    parsed = connection.sql("from staging.stg_placed_bets order by file, line").df()
    parsed = parsed.astype({"player1": object, "player2": object}).fillna(
        split_pairing(parsed["pairing"]).set_axis(["player1", "player2"], axis="columns")
    )
    pairs = KnownPairs(connection, resolver.players)
    bets = parsed.astype(object).where(parsed.notna(), None).itertuples()
    read = [
        {"fault": bet.fault, "player_name": bet.pick} if bet.fault else _players(resolver, pairs, bet) for bet in bets
    ]
    connection.execute("delete from store.placed_bets")
    append(connection, "store.placed_bets", parsed[_AS_PARSED].join(pd.DataFrame(read)))
    connection.execute("""
        insert into store.placed_bets by name
        select label as file, line, reason as fault from raw.unreadable_lines inner join raw.files using (file_id)
        where source = 'bets'
    """)


def _players(resolver: Resolver, pairs: KnownPairs, bet: Any) -> dict[str, str | None]:
    has_pair = bool(bet.player1 and bet.player2)
    names = [bet.player1, bet.player2] if has_pair else [name for name in (bet.pick, bet.opponent) if name]
    if not (has_pair or bet.pick):
        return {"fault": "no player is named"}
    day = bet.bet_date.date()
    found = pairs.fixture(names, day, _DAYS_AHEAD)
    resolved = resolver.read(names, day, bet.tour)
    readings = found.players if found else resolved.players
    if not found and len(names) == 2 and any(reading.is_in_doubt for reading in readings):
        readings = pairs.meeting(names, day) or readings
    elif not found:
        resolver.note(names, resolved)
    if fault := next((reading.fault for reading in readings if reading.fault), None):
        return {"fault": fault, "player_name": bet.pick}
    if has_pair and bet.pick:
        sides = [side for side, reading in enumerate(readings) if _is_picked(resolver, bet.pick, side, reading)]
        if len(sides) != 1:
            return {"fault": f'"{bet.pick}" is not one of {" and ".join(names)}', "player_name": bet.pick}
        readings = readings[::-1] if sides == [1] else readings
    return {
        f"{role}_{part}": value
        for role, reading in zip(("player", "opponent"), readings, strict=False)
        # A newcomer has no id until a result is loaded, and must not be taken for an opponent left unnamed.
        for part, value in (("id", reading.player.player_id if reading.player else ""), ("name", reading.name))
    }


def _is_picked(resolver: Resolver, pick: str, side: int, reading: Reading) -> bool:
    if (code := pick.lower().replace(" ", "")) in _SIDES:
        return _SIDES[code] == side
    fitted = resolver.players.fits(pick).get(reading.player) if reading.player else None
    return not fitted.is_guess if fitted else resolver.players.could_be(pick, reading.name)
