"""From a user's list and the results so far to a checked draw."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from courtcast.modeling.draws.bracket import MOST_PLACES, first_clash, round_count, round_names
from courtcast.modeling.resolver.readings import nobody_called
from courtcast.modeling.resolver.words import words_of
from courtcast.serving.cards.reading import fixtures_from
from courtcast.serving.draws.draw import Draw, Setting
from courtcast.serving.draws.entries import Entry, Kind
from courtcast.serving.draws.results import advanced
from courtcast.serving.fixtures import UNNAMED_EVENT, identify, parse_cells, raise_faults
from courtcast.serving.resolving import Resolver
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources.limits import refuse_above

Cells = Mapping[str, str | None]


def typed_draw(
    connection: DuckDBPyConnection,
    resolver: Resolver,
    entries: Sequence[Entry],
    setting: Cells,
    won: Sequence[str],
    place: str,
) -> Draw:
    """Each name in `won` adds one win. `place` precedes a line number in messages."""
    _check_shape(entries, place)
    places, match = _named(connection, resolver, pd.DataFrame(map(vars, entries)), setting, place)
    if len(repeats := places.index[places["player_id"].duplicated() & places["player_id"].notna()]):
        again = places.iloc[repeats[0]]
        first = places[places["player_id"] == again.player_id].iloc[0]
        raise CourtcastError(f"{place} {again.line}: {again.player_name} is on line {first.line} too.")

    held = Setting.of(match, match["match_date"])
    has_bye = (places["kind"] == Kind.BYE).to_numpy()[np.arange(len(places)) ^ 1]
    venue = None if held.tournament == UNNAMED_EVENT else match["venue_key"]
    places = advanced(connection, places.assign(rounds_won=has_bye.astype(int)), held, venue)
    places["wins"] += np.bincount([_place_of(name, places, resolver) for name in won], minlength=len(places))
    places["rounds_loaded"] = places["rounds_won"]
    places["rounds_won"] = np.maximum(places["rounds_loaded"], places["wins"] + has_bye)
    _check_results(places, has_bye, place)
    return Draw(held, places)


def _named(
    connection: DuckDBPyConnection, resolver: Resolver, places: pd.DataFrame, setting: Cells, place: str
) -> tuple[pd.DataFrame, pd.Series]:
    """The places with their players, and a fixture of the event."""
    named = places[places["kind"] == Kind.PLAYER]
    names = named["name"].tolist()
    asked = parse_cells(connection, fixtures_from(pd.DataFrame([{**setting, "player1": "a", "player2": "b"}]), None))
    raise_faults(asked["fault"], None)
    day, tour = asked["match_date"].iloc[0], next(iter(asked["stated_tour"].dropna()), None)
    title = None if setting["tournament"] == UNNAMED_EVENT else setting["tournament"]
    resolver.players.prepare(names)
    resolved = resolver.read(names, day.date(), tour, title)
    if resolved.tour is None:
        raise CourtcastError("The names do not tell which tour this is. Check them, or give --tour.")
    faults = [
        reading.fault or (None if reading.player or reading.is_declared_new else nobody_called(reading.name))
        for reading in resolved.players
    ]
    raise_faults(pd.Series(faults, named["line"], object), place)
    resolver.note(names, resolved)

    # As fixtures, the players get their ids, a debutant's too, and the draw gets its surface and format.
    lookups = [reading.lookup for reading in resolved.players]
    cells = {**setting, "tour": resolved.tour, "player1": lookups, "player2": "new: Anyone"}
    identified = identify(connection, fixtures_from(pd.DataFrame(cells), None), resolver=resolver)
    raise_faults(identified.faults.drop_duplicates(), None)
    found = identified.matches.set_axis(named.index).assign(lookup=lookups)
    places = places.assign(
        player_id=found["player1_id"],
        player_name=found["player1_name"].reindex(places.index).fillna(places["name"]),
        lookup=found["lookup"],
    )
    return places, found.iloc[0]


def _check_shape(entries: Sequence[Entry], place: str) -> None:
    size = len(entries)
    refuse_above(MOST_PLACES, size, "places", "The draw", "Give one event's main draw.")
    if size < 2 or all(entry.kind != Kind.PLAYER for entry in entries):
        raise CourtcastError("A draw needs at least two places and one named player, with one name on each line.")
    if size.bit_count() != 1:
        full = 2 ** size.bit_length()
        raise CourtcastError(
            f'The draw has {size} places, from "{entries[0].name}" to "{entries[-1].name}", but needs a power of two. '
            f'To make {full}, add {full - size} "Bye" beside the players who skip the first round. '
            "A title or a note needs a # before it."
        )
    for upper, lower in zip(entries[::2], entries[1::2], strict=True):
        if upper.kind == lower.kind == Kind.BYE:
            raise CourtcastError(f"{place} {lower.line}: two byes face each other. Put each beside a player.")


def _check_results(places: pd.DataFrame, has_bye: NDArray, place: str) -> None:
    most = np.where(places["kind"] == Kind.BYE, 0, round_count(len(places)) - has_bye)
    if len(beyond := np.flatnonzero(places["wins"] > most)):
        row = places.iloc[beyond[0]]
        raise CourtcastError(
            f"{place} {row.line}: {row.player_name} can win at most {most[beyond[0]]} matches here, not {row.wins}."
        )
    if clash := first_clash(places["rounds_won"].to_numpy()):
        one, other = places.iloc[clash[0]], places.iloc[clash[1]]
        raise CourtcastError(
            f"{place} {other.line}: {other.player_name} and {one.player_name} (line {one.line}) cannot both have won "
            f"in {round_names(len(places))[clash[2]]}, where they meet. A bye does not count as a win."
        )


def _place_of(name: str, places: pd.DataFrame, resolver: Resolver) -> int:
    """Only the draw is searched, so any part of a name will do if nobody else has it."""
    players, wanted = places[places["kind"] == Kind.PLAYER], set(words_of(name))
    spellings = [
        (index, set(words_of(text)))
        for column in ("name", "player_name", "player_id")
        for index, text in players[column].items()
    ]
    fitting = [player.player_id for player, fit in resolver.players.fits(name).items() if not fit.is_guess]
    found = (
        {index for index, words in spellings if wanted == words}
        or {index for index, words in spellings if wanted and wanted <= words}
        or set(players.index[players["player_id"].isin(fitting)])
    )
    if not found:
        raise CourtcastError(f'The winner "{name}" is not in the draw. Spell the name as the draw does.')
    if len(found) > 1:
        options = places.loc[places.index.isin(found), "player_name"]
        raise CourtcastError(f'The winner "{name}" could be {" or ".join(options)}.')
    return int(places.index[places.index.isin(found)][0])
