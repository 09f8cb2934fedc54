"""Remembering what a name means."""

from duckdb import DuckDBPyConnection

from courtcast.modeling.resolver import event_titles, players
from courtcast.serving.resolving import Resolver, find_player
from courtcast.serving.tables import Table
from courtcast.warehouse import aliases, typed_rows
from courtcast.warehouse.builds import last_result_day
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources.limits import MAX_CELL_CHARACTERS, overlong

_KEYS = {"player": players.alias_key, "event": event_titles.alias_key}


def correct(connection: DuckDBPyConnection, kind: str, spelling: str, meant: str | None, tour: str | None) -> str:
    """With nothing `meant`, the correction is forgotten. Return what to tell the user."""
    if len(spelling) > MAX_CELL_CHARACTERS:
        raise CourtcastError(f"{overlong('A name')}.")
    if not (key := _KEYS[kind](spelling)):
        raise CourtcastError(f'"{spelling}" is not a name.')
    if not aliases.forget(connection, kind, key) and meant is None:
        raise CourtcastError(f'No {kind} has the alias "{spelling}". `courtcast alias` lists them.')
    told = f'"{spelling}" is forgotten.'
    if meant is not None:
        meaning, description = (_player if kind == "player" else _event)(connection, meant, tour)
        aliases.remember(connection, kind, key, spelling, meaning)
        told = f'"{spelling}" now means {description}.'
    if typed_rows.can_be_read(connection):
        cells = "[winner, loser]" if kind == "player" else "[tournament]"
        typed = connection.execute(f"select distinct unnest({cells}) from staging.stg_plain_cells").fetchall()
        typed_rows.hold_again(connection, [text for (text,) in typed if text and _KEYS[kind](text) == key])
    return told


def correction_table(connection: DuckDBPyConnection) -> Table:
    names = dict(
        connection.execute("select distinct source_player_id, player_name from serving.player_names").fetchall()
    )
    rows = [(kind, spelling, meaning, names.get(meaning)) for kind, _, spelling, meaning in aliases.listed(connection)]
    return Table(("kind", "spelling", "means", "player_name"), rows)


def _player(connection: DuckDBPyConnection, meant: str, tour: str | None) -> tuple[str, str]:
    if meant.lower() == players.NEW:
        return players.NEW, "a new player"
    player = find_player(connection, meant, tour, None)
    return player.player_id, str(player)


def _event(connection: DuckDBPyConnection, meant: str, tour: str | None) -> tuple[str, str]:
    resolved = Resolver(connection).read([], last_result_day(connection), tour, meant)
    if resolved.edition is None:
        fault = resolved.event_doubt or resolved.unknown_event or "no event is named"
        raise CourtcastError(f"{fault[0].upper()}{fault[1:]}.")
    return resolved.edition.tournament, str(resolved.edition)
