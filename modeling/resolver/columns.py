"""Looking up a column of names, each on its own, with no opponent or event to tell namesakes apart."""

from datetime import date

from courtcast.modeling.resolver.events import EventResolver
from courtcast.modeling.resolver.players import PlayerResolver

# What a name means, which is nothing if there is a fault.
Answer = tuple[list[str], str | None]


def player_ids(players: PlayerResolver, text: str, day: date, tour: str | None) -> Answer:
    # Sackmann's ids are bare numbers, which each tour hands out for itself.
    if tour and (player := players.roster.with_id(f"{tour}-{text}")):
        return [player.player_id], None
    _, [reading] = players.read([text], day, tour)
    reading = players.unless_a_slip(text, reading)
    if reading.player:
        return [reading.player.player_id], None
    if reading.is_in_doubt or reading.is_nobody_s_name:
        return [], f"the player is not clear ({reading.fault})"
    hint = f": did you mean {' or '.join(map(str, reading.options))}? See `courtcast alias`" if reading.options else ""
    return [], f'an unknown player ("{text}"{hint})'


def venue_keys(events: EventResolver, text: str, day: date, tours: list[str]) -> Answer:
    """One place may have several keys: London has Queen's and Wimbledon, and the tours name some events differently."""
    # An event may move, so a known name means only the editions that had it, in the nearest year.
    years_off = [(abs(start.year - day.year), key) for tour, start, key in events.called(text) if tour in tours]
    nearest = min((off for off, _ in years_off), default=None)
    keys = {key for off, key in years_off if off == nearest}
    if not keys:
        readings = (events.read(text, day, tour, None) for tour in tours)
        keys = {reading.edition.venue_key for reading in readings if reading.edition}
    return sorted(keys), None if keys else f'an unknown venue ("{text}")'
