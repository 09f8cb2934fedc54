"""Features for matches that are not in the warehouse, by the same SQL that built the training features."""

import logging
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from courtcast.warehouse.builds import require_build
from courtcast.warehouse.database import append, scalar
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.snapshots import Dataset
from courtcast.warehouse.sources.layouts import Layout
from courtcast.warehouse.sources.limits import MAX_CELL_CHARACTERS, overlong, refuse_above
from courtcast.warehouse.sources.tables import read_table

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


def serve(connection: DuckDBPyConnection, fixtures: Fixtures, allows_newcomers: bool) -> Dataset:
    """One row out per row in, in the same order, or an error that names each faulty line."""
    matches = identify(connection, fixtures, allows_newcomers)
    features_query = scalar(connection, "select features_query from lineage.serving_queries")
    features = connection.sql(features_query).df().set_index("match_id")
    if not features.index.is_unique:
        raise CourtcastError("A feature model gives more than one row for a match.")
    return Dataset(matches, features.loc[matches["match_id"]].reset_index(drop=True).astype("float32"))


def identify(connection: DuckDBPyConnection, fixtures: Fixtures, allows_newcomers: bool) -> pd.DataFrame:
    """Who plays, where and when: the matches of `serve`, without their features."""
    matches = run_up_to(connection, "fixture_spine", fixtures)
    faults = matches["fault"]
    for side in () if allows_newcomers else ("player1", "player2"):
        is_stranger = matches[f"{side}_name_key"].notna() & ~matches[f"is_{side}_declared_new"].fillna(False)
        faults = faults.combine_first(matches.loc[is_stranger, f"{side}_name"].map(nobody_called))
    raise_faults(faults.set_axis(matches["line"]), fixtures.place)
    return matches


def run_up_to(connection: DuckDBPyConnection, model: str, fixtures: Fixtures) -> pd.DataFrame:
    """The rows that one of dbt's serving models has for the fixtures. They are left in `resolved_fixtures` too."""
    refuse_above(MOST_FIXTURES, len(fixtures.cells), "fixtures", "The list")
    require_build(connection)
    # The stored query has a step for each of those models, and ends by selecting from the last.
    steps = scalar(connection, "select fixtures_query from lineage.serving_queries").rpartition("select")[0]
    order = pa.array([fixtures.date_order] * len(fixtures.cells), pa.string())
    connection.register("given_fixtures", fixtures.cells.append_column("date_order", order))
    try:
        connection.execute(f"create or replace temporary table resolved_fixtures as {steps} from served_{model}")
    finally:
        connection.unregister("given_fixtures")
    return connection.sql("from resolved_fixtures order by line").df()


def store_fixtures(connection: DuckDBPyConnection, run_id: int, rows: Dataset) -> None:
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


def nobody_called(name: str) -> str:
    return f'nobody is called "{name}". For a debutant, write "new: {name}"'


def raise_faults(faults: pd.Series, place: str | None) -> None:
    """`faults` is indexed by line, and empty where a line has none."""
    if len(faults := faults.dropna()):
        lines = [f"{place} {line}: {fault}." if place else f"{fault}." for line, fault in faults.items()]
        more = [f"{len(lines) - _FAULTS_LISTED} more have faults."] if len(lines) > _FAULTS_LISTED else []
        raise CourtcastError("\n".join(lines[:_FAULTS_LISTED] + more))
