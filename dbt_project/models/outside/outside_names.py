"""What each name in the user's tables means, by the resolver that cards and typed results go through."""

from functools import partial
from typing import Any

import pyarrow as pa

from courtcast.modeling.resolver.columns import player_ids, venue_keys
from courtcast.modeling.resolver.events import EventResolver
from courtcast.modeling.resolver.players import PlayerResolver
from courtcast.modeling.resolver.roster import Roster
from courtcast.warehouse.activity import spells_of_play
from courtcast.warehouse.aliases import meanings


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("matches")
    asked = dbt.ref("outside_spellings").to_arrow_table()
    rows = list(zip(*(asked[name].to_pylist() for name in ("is_venue", "text", "period", "tour")), strict=True))
    roster = Roster(dbt.ref("player_names").to_arrow_table())
    players = PlayerResolver(roster, partial(spells_of_play, session), meanings(session, "player"))
    players.prepare(text for is_venue, text, _, _ in rows if not is_venue)
    events = EventResolver(dbt.ref("event_names").to_arrow_table(), meanings(session, "event"), roster.last_days)
    answers = [
        venue_keys(events, text, day, [tour] if tour else list(roster.last_days))
        if is_venue
        else player_ids(players, text, day, tour or None)
        for is_venue, text, day, tour in rows
    ]
    asked = asked.append_column("ids", pa.array([ids for ids, _ in answers], pa.list_(pa.string())))
    return asked.append_column("fault", pa.array([fault for _, fault in answers], pa.string()))
