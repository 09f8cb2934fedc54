"""From a user's list and the results so far to a checked draw."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.modeling.draws.bracket import MOST_PLACES, first_clash, round_count, round_names
from courtcast.serving.draws.draw import Draw, Setting
from courtcast.serving.draws.entries import Entry, Kind
from courtcast.serving.draws.players import Cells, identify_names
from courtcast.serving.fixtures import fixtures_from, identify
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources.limits import refuse_above


def typed_draw(
    connection: DuckDBPyConnection, entries: Sequence[Entry], setting: Cells, won: Sequence[str], place: str
) -> Draw:
    """Each name in `won` adds one win. `place` precedes a line number in messages."""
    _check_shape(entries, place)
    places = pd.DataFrame(map(vars, entries))
    named = places[places["kind"] == Kind.PLAYER]
    found = identify_names(connection, named.set_index("line")["name"], setting, place).set_axis(named.index)
    places = places.assign(
        player_id=found["player_id"],
        player_name=found["player_name"].reindex(places.index).fillna(places["name"]),
        lookup=found["player_id"].where(found["name_key"].isna(), named["name"]),
    )
    if len(repeats := found.index[found["player_id"].duplicated()]):
        again = places.iloc[repeats[0]]
        first = places[places["player_id"] == again.player_id].iloc[0]
        raise CourtcastError(f"{place} {again.line}: {again.player_name} is on line {first.line} too.")
    places["wins"] += np.bincount([_place_of(name, places) for name in won], minlength=len(places))
    has_bye = (places["kind"] == Kind.BYE).to_numpy()[np.arange(len(places)) ^ 1]
    places["rounds_won"] = places["wins"] + has_bye
    _check_results(places, place)
    # The event is read as for a fixture between the first two players.
    first, second, *_ = [*places["lookup"].dropna(), "new: Unnamed Qualifier"]
    cells = {**setting, "tour": found["tour"].iloc[0], "player1": first, "player2": second}
    match = identify(connection, fixtures_from(pd.DataFrame([cells]), place=None), allows_newcomers=True).iloc[0]
    return Draw(Setting.of(match, match["match_date"]), places)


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


def _check_results(places: pd.DataFrame, place: str) -> None:
    most = np.where(places["kind"] == Kind.BYE, 0, round_count(len(places)) - places["rounds_won"] + places["wins"])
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


def _place_of(name: str, places: pd.DataFrame) -> int:
    """Only the draw is searched, so any part of a name will do if nobody else has it."""
    wanted = _words(name)
    spellings = [
        (index, _words(text))
        for column in ("name", "player_name", "player_id")
        for index, text in places.loc[places["kind"] == Kind.PLAYER, column].items()
    ]
    found = {index for index, words in spellings if wanted == words} or {
        index for index, words in spellings if wanted and wanted <= words
    }
    if not found:
        raise CourtcastError(f'The winner "{name}" is not in the draw. Spell the name as the draw does.')
    if len(found) > 1:
        options = places.loc[places.index.isin(found), "player_name"]
        raise CourtcastError(f'The winner "{name}" could be {" or ".join(options)}.')
    return int(places.index[places.index.isin(found)][0])


def _words(name: str) -> set[str]:
    letters = (letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return set(re.findall(r"\w+", "".join(letters).casefold()))
