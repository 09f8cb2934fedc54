"""Which rows a load removes, and refusing one that removes too many to be a correction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from duckdb import DuckDBPyConnection

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources.file_register import Content, FileRegister, Sighting
from courtcast.warehouse.sources.ongoing import is_ongoing

_EVENT_ROW = ("tourney_date", "winner_name", "loser_name", "score")
# What tells a row from the others: its date, one name or two, and a further cell.
TELLING_CELLS = {
    "tml_matches": _EVENT_ROW,
    "sackmann_matches": _EVENT_ROW,
    "valuebetennis_matches": ("date", "joueur1", "joueur2", "score"),
    "tennis_data_matches": ("date", "winner", "loser", "concat(w1, l1, w2, l2)"),
    "plain_matches": (
        "coalesce(date, other_cells['tourney_date'])",
        "if(loser is null, coalesce(other_cells['player1'], winner), winner)",
        "coalesce(loser, other_cells['player2'])",
        "score",
    ),
    "sackmann_rankings": ("ranking_date", "player", "player", "rank"),
    "sackmann_players": ("'1900-01-01'", "player_id", "player_id", "name_last"),
    "tml_players": ("'1900-01-01'", "id", "id", "player"),
    "placed_bets": ("date", "pick", "pick", "stake"),
    "identity_overrides": ("'1900-01-01'", "player_id", "player_id", "same_as"),
}
_SAME_ROW = "day, first_name, last_name"
# A row that was edited or re-dated. No key matches the same players in another season.
_CORRECTED_ROW = (
    "year(day), line, first_name, last_name",
    "date_trunc('month', day), first_name, last_name",
    "day, line, detail",
    "day, one_name",
    "day, other_name",
)
# Among a few corrections this is a re-dated row. Among many it is a league's other half.
_SAME_RESULT = "year(day), first_name, last_name, detail"
_PAIR_OFF = """
create or replace temporary table paired as
with
    earlier as (select rowid as id, hash({key}) as key, row_number() over (partition by key) as turn from earlier_rows),
    later as (select rowid as id, hash({key}) as key, row_number() over (partition by key) as turn from later_rows)
select earlier.id as earlier_id, later.id as later_id from earlier inner join later using (key, turn);

delete from earlier_rows where rowid in (select earlier_id from paired);
delete from later_rows where rowid in (select later_id from paired);
"""
_MACROS = Path(__file__).parents[2] / "dbt_project" / "macros" / "parse_cells.sql"


@dataclass(frozen=True)
class Loss:
    """Of the `earlier` rows of a text file or a sheet, `removed` are now in no file, corrected or not."""

    label: str
    earlier: int
    removed: int
    now: int
    is_suspect: bool


def measure_loss(connection: DuckDBPyConnection, register: FileRegister, old: Content, seen: Sighting) -> Loss:
    """`old` has left the register, and its rows are still in `raw`. `seen` is where it was."""
    successors = [content for _, content in register.at(Path(seen.path))]
    now = sum(content.row_count for content in successors)
    if any(content.sha256 == old.sha256 and content.sheet == old.sheet for content in successors):
        return Loss(seen.label, old.row_count, 0, now, is_suspect=False)  # Read again, with other options.

    earlier = removed = _collect(connection, "earlier_rows", [old])
    if _collect(connection, "later_rows", successors):
        for key in (_SAME_ROW, *_CORRECTED_ROW):
            removed = removed and _pair_off(connection, key)
        if removed and not _is_sharp(removed, earlier):
            removed = _pair_off(connection, _SAME_RESULT)
    others = [
        content
        for content in register.contents.values()
        if content not in successors
        and _kind(content) == _kind(old)
        and content.tour in (old.tour or content.tour, None)
    ]
    if removed and _collect(connection, "later_rows", others, among="earlier_rows"):
        removed = _pair_off(connection, _SAME_ROW)
    for table in ("earlier_rows", "later_rows", "paired"):
        connection.execute(f"drop table if exists temp.{table}")

    same_sheet = [content for content in successors if content.sheet == old.sheet and content.tour == old.tour]
    is_withdrawn = not any(content.row_count for content in same_sheet or successors)
    has_lost_sheet = removed == earlier > 0 and not same_sheet and old.sheet is not None
    is_expected = is_withdrawn or is_ongoing(Path(seen.path))
    return Loss(seen.label, earlier, removed, now, not is_expected and (has_lost_sheet or _is_sharp(removed, earlier)))


def refuse_suspect(losses: Sequence[Loss]) -> None:
    lines = [
        f"{loss.label} would lose {loss.removed:,} of the {loss.earlier:,} rows loaded from it; "
        f"the file now has {loss.now:,}."
        for loss in losses
        if loss.is_suspect
    ]
    if lines:
        advice = (
            "Nothing was changed. If it was cut short or overwritten, put it back, and give any other season a name "
            "of its own. To remove the rows, run the command again with --allow-removals."
        )
        raise CourtcastError("\n".join([*lines, advice]))


def removal_note(losses: Sequence[Loss]) -> str:
    total = sum(loss.removed for loss in losses)
    files = ", ".join(f"{loss.removed:,} from {loss.label}" for loss in losses if loss.removed)
    return f"Removed {total:,} row{'' if total == 1 else 's'}{': ' if files else ''}{files}."


def _is_sharp(removed: int, earlier: int) -> bool:
    """A quarter of a file is too much, but a correction may be a large part of a small one."""
    return removed > max(10, earlier / 4) or removed > max(4, earlier / 2) or removed == earlier > 2


def _kind(content: Content) -> str:
    return content.layout.rpartition("_")[2]


def _collect(connection: DuckDBPyConnection, table: str, contents: Iterable[Content], among: str | None = None) -> int:
    """Put the rows that have a date into a temporary table, and count them. `among` limits them to its players."""
    file_ids: dict[tuple[str, str | None], list[str]] = {}
    for content in contents:
        file_ids.setdefault((content.layout, content.date_order), []).append(str(content.file_id))
    if not file_ids:
        return 0
    selects = []
    for (layout, order), ids in file_ids.items():
        date, one, other, detail = TELLING_CELLS[layout]
        selects.append(f"""
            select
                line, {date} as date_text, '{order or ""}' as date_order, lower({one}) as one_name,
                lower({other}) as other_name, least(one_name, other_name) as first_name,
                greatest(one_name, other_name) as last_name, {detail} as detail
            from raw.{layout} where file_id in ({", ".join(ids)})
            {f"and first_name in (select first_name from {among})" if among else ""}
        """)
    [(count,)] = connection.execute(f"""
        create or replace temporary table {table} as
        with
            cells as materialized ({" union all ".join(selects)}),
            days as (select *, {_day_of_text()} as day from (select distinct date_text, date_order from cells))
        select * from cells inner join days using (date_text, date_order) where day is not null
    """).fetchall()
    return int(count)


def _pair_off(connection: DuckDBPyConnection, key: str) -> int:
    """Strike out one later row for each earlier row with its key, and count the earlier rows that are left."""
    connection.execute(_PAIR_OFF.format(key=key))
    return int(connection.execute("select count(*) from earlier_rows").fetchall()[0][0])


@cache
def _day_of_text() -> str:
    """The build's own reading of a date, so that a file saved with another date format is the same file."""
    import jinja2

    call = "{{ parse_date('date_text', 'date_order') }}"
    return jinja2.Template(_MACROS.read_text(encoding="utf-8") + call).render()
