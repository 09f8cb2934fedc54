"""TennisMyLife's ongoing files turn over each week, sometimes before the season's file has their matches.

So a replaced version is carried: it stays loaded, and loses each row when that match turns up in another file.
"""

from dataclasses import replace
from pathlib import Path

from duckdb import DuckDBPyConnection

from courtcast.warehouse.sources.discovery import words_in
from courtcast.warehouse.sources.file_register import CARRIED_MARK, Content, FileRegister, Sighting

# TennisMyLife's files pass for Sackmann's if they have only his columns and ids of digits.
_LAYOUTS = ("tml_matches", "sackmann_matches")

_DELETE_ARRIVED = """
with
    results as (
        select
            file_id, line, upper(tourney_id) as event, upper(round) as round, score,
            [winner_id, lower(winner_name)] as winner, [loser_id, lower(loser_name)] as loser,
            coalesce(regexp_matches(round, '(?i)^Q\\d'), false) as is_qualifying
        from raw.{layout}
        where upper(tourney_id) in (select upper(tourney_id) from raw.{layout} where file_id = $carried)
    ),

    -- Some finals have no round.
    complete_events as (
        select event, bool_or(is_qualifying) as has_qualifying from results
        where list_contains($seasons, file_id)
        group by event
        having bool_or(round = 'F') or (bool_or(round is null) and bool_or(round = 'SF'))
    ),

    -- Nobody plays a knockout round twice, so one player is enough: the other may have been corrected.
    arrived as (
        select carried.line from results as carried
        inner join results as later on carried.event = later.event
        where
            carried.file_id = $carried and list_contains($later, later.file_id)
            and cast(list_has_any(carried.winner, later.winner || later.loser) as integer)
            + cast(list_has_any(carried.loser, later.winner || later.loser) as integer) >= case
                when carried.round = later.round and carried.round <> 'RR' then 1
                when carried.round is not distinct from later.round or carried.score = later.score then 2
            end
    )

delete from raw.{layout}
where file_id = $carried and line not in (
    select line from results
    left join complete_events using (event)
    where
        file_id = $carried
        and (complete_events.event is null or (is_qualifying and not has_qualifying))
        and len(list_distinct(winner)) > 0 and len(list_distinct(loser)) > 0
    except
    select line from arrived
)
"""


def is_ongoing(path: Path) -> bool:
    return "ongoing" in words_in(path.name)


def carry(released: Sighting, register: FileRegister) -> None:
    """Keep what an ongoing file held before it was replaced, unless a copy still holds it."""
    content = register.contents[released.file_id]
    is_held = any(seen.file_id == content.file_id for seen in register.sightings)
    if is_ongoing(Path(released.path)) and content.layout in _LAYOUTS and content.row_count and not is_held:
        # A path of its own, so that the file's next version does not replace it too.
        mark = f"{CARRIED_MARK}{released.modified_at:%Y-%m-%d %H:%M}]"
        register.sightings.append(replace(released, path=released.path + mark, label=released.label + mark))
        register.contents[content.file_id] = replace(content, is_carried=True)


def drop_arrived_rows(connection: DuckDBPyConnection, register: FileRegister) -> list[str]:
    """Delete the carried rows that are no longer needed, and say how many are left."""
    held = {seen.file_id: register.contents[seen.file_id] for seen in register.sightings}
    seasons = {seen.file_id for seen in register.sightings if not is_ongoing(Path(seen.path))}
    waiting = 0
    for carried in (content for content in held.values() if content.is_carried):
        later = {
            file_id for file_id, content in held.items() if content.tour == carried.tour and not content.is_carried
        }
        row_count = _rows_left(connection, carried, later, later & seasons)
        register.contents[carried.file_id] = replace(carried, row_count=row_count)
        if not row_count:
            register.sightings = [seen for seen in register.sightings if seen.file_id != carried.file_id]
        waiting += row_count
    note = f"Matches kept from earlier ongoing files until their season's file has them: {waiting:,}."
    return [note] if waiting else []


def _rows_left(connection: DuckDBPyConnection, carried: Content, later: set[int], seasons: set[int]) -> int:
    file_ids = {"carried": carried.file_id, "later": [0, *later], "seasons": [0, *seasons]}
    connection.execute(_DELETE_ARRIVED.format(layout=carried.layout), file_ids)
    connection.execute(f"delete from raw.unreadable_lines where file_id = {carried.file_id}")
    [(count,)] = connection.execute(
        f"select count(*) from raw.{carried.layout} where file_id = {carried.file_id}"
    ).fetchall()
    return int(count)
