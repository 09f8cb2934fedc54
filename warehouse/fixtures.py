"""Features for matches that are not in the warehouse, by the same SQL that built the training features."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from warehouse.builds import require_whole_build
from warehouse.database import append, has_table, scalar
from warehouse.errors import CourtcastError
from warehouse.snapshots import Rows
from warehouse.sources.layouts import Layout
from warehouse.sources.limits import MAX_CELL_CHARACTERS, overlong, refuse_above

MOST_FIXTURES = 1_000_000
_FAULTS_LISTED = 10
FIXTURES = Layout(
    name="fixtures",
    source="fixtures",
    columns=(
        *("date", "tour", "tournament", "level", "surface", "round", "best_of", "player1", "player2"),
        *(f"{name}{side}" for name in ("entry", "odds", "best_odds", "pinnacle_odds") for side in (1, 2)),
    ),
    required=frozenset(["date", "player1", "player2"]),
    date_columns=("date",),
    aliases={"player": "player1", "opponent": "player2", "event": "tournament", "bestof": "best_of"}
    | {f"{name}_{side}": f"{name}{side}" for name in ("player", "odds") for side in (1, 2)},
)


@dataclass(frozen=True)
class Fixtures:
    """Text cells under the columns of `FIXTURES`, and `line`. `place` precedes a line number in messages."""

    cells: pa.Table
    place: str | None = None
    date_order: str | None = None


def read_fixtures(path: Path, date_order: str | None, encoding: str | None = None) -> Fixtures:
    from warehouse.sources.tables import read_table

    table = read_table(path, [FIXTURES], date_order, encoding)
    for note in table.notes:
        logging.getLogger("courtcast").info("%s", note)
    if faults := table.unreadable[:_FAULTS_LISTED]:
        raise CourtcastError("\n".join(f"{path} line {fault.line}: {fault.reason}." for fault in faults))
    if table.row_count == 0:
        raise CourtcastError(f"{path} has a header but no fixtures.")
    return Fixtures(table.rows.drop_columns("other_cells"), f"{path} line", table.date_order)


def fixtures_from(frame: pd.DataFrame, place: str | None = "Row") -> Fixtures:
    """Rows are numbered from 0, and columns that fixtures do not have are passed over."""
    frame = frame.rename(columns=lambda name: FIXTURES.aliases.get(key := str(name).strip().lower(), key))
    if missing := sorted(FIXTURES.required - set(frame.columns)):
        raise CourtcastError(f"The frame needs the columns player, opponent and date. It lacks {', '.join(missing)}.")
    text = frame.reindex(columns=FIXTURES.columns).astype("string").apply(lambda cells: cells.str.strip())
    for name in FIXTURES.columns:
        if (is_long := text[name].str.len().fillna(0) > MAX_CELL_CHARACTERS).any():
            raise CourtcastError((f"{place} {is_long.argmax()}: " if place else "") + f"{overlong(name)}.")
    columns = {name: pa.array(text[name].replace("", pd.NA), pa.string()) for name in FIXTURES.columns}
    return Fixtures(pa.table({"line": pa.array(range(len(frame)), pa.int32()), **columns}), place)


def serve(connection: DuckDBPyConnection, fixtures: Fixtures, allows_newcomers: bool) -> Rows:
    """One row out per row in, in the same order, or an error that names each faulty line."""
    matches = identify(connection, fixtures, allows_newcomers)
    features_query = scalar(connection, "select features_query from lineage.serving_queries")
    features = connection.sql(features_query).df().set_index("match_id")
    if not features.index.is_unique:
        raise CourtcastError("A feature model gives more than one row for a match.")
    return Rows(matches, features.loc[matches["match_id"]].reset_index(drop=True).astype("float32"))


def identify(connection: DuckDBPyConnection, fixtures: Fixtures, allows_newcomers: bool) -> pd.DataFrame:
    """The matches of `serve`, without their features."""
    matches = resolve(connection, fixtures)
    _raise_faults(connection, fixtures.place, allows_newcomers)
    return matches


def resolve(connection: DuckDBPyConnection, fixtures: Fixtures) -> pd.DataFrame:
    """Who plays, where and when, with what is wrong with a row in its `fault`."""
    refuse_above(MOST_FIXTURES, len(fixtures.cells), "fixtures", "The list")
    require_build(connection)
    spine_query = scalar(connection, "select fixtures_query from lineage.serving_queries")
    order = pa.array([fixtures.date_order] * len(fixtures.cells), pa.string())
    with _registered(connection, "given_fixtures", fixtures.cells.append_column("date_order", order)):
        connection.execute(f"create or replace temporary table resolved_fixtures as {spine_query}")
    return connection.sql("from resolved_fixtures order by line").df()


def require_build(connection: DuckDBPyConnection) -> None:
    if not has_table(connection, "lineage", "serving_queries"):
        raise CourtcastError("The warehouse has no features yet. Run `courtcast run`.")
    require_whole_build(connection)


def last_result_day(connection: DuckDBPyConnection) -> date:
    require_build(connection)
    day: date = scalar(connection, "select max(match_date) from core.matches")
    return day


def store_fixtures(connection: DuckDBPyConnection, run_id: int, rows: Rows) -> None:
    """`rows.matches` has each fixture once, under the id that its forecast is stored with."""
    stored = [column[0] for column in connection.execute("describe store.fixtures").fetchall()]
    table = pa.Table.from_pandas(rows.matches.filter(stored).assign(run_id=run_id), preserve_index=False)
    count, width = rows.features.shape
    features = pa.MapArray.from_arrays(
        range(0, count * width + 1, width),
        pa.array(list(rows.features.columns) * count, pa.string()),
        pa.array(rows.features.to_numpy().ravel(), from_pandas=True),
    )
    append(connection, "store.fixtures", table.append_column("features", features))
    results_query = scalar(connection, "select results_query from lineage.serving_queries")
    connection.execute(f"create or replace table serving.fixture_results as {results_query}")


def _raise_faults(connection: DuckDBPyConnection, place: str | None, allows_newcomers: bool) -> None:
    strangers = "".join(
        f"""
        when player{side}_name_key is not null and not is_player{side}_declared_new
            then format('nobody is called "{{0}}". For a debutant, write "new: {{0}}"', player{side}_name)
        """
        for side in (() if allows_newcomers else (1, 2))
    )
    faults = connection.execute(f"""
        select line, case when fault is not null then fault {strangers} end as message
        from resolved_fixtures where message is not null order by line
    """).fetchall()
    if faults:
        lines = [f"{place} {line}: {fault}." if place else f"{fault}." for line, fault in faults[:_FAULTS_LISTED]]
        more = [f"{len(faults) - _FAULTS_LISTED} more have faults."] if len(faults) > _FAULTS_LISTED else []
        raise CourtcastError("\n".join(lines + more))


@contextmanager
def _registered(connection: DuckDBPyConnection, name: str, table: pa.Table) -> Iterator[None]:
    connection.register(name, table)
    try:
        yield
    finally:
        connection.unregister(name)
