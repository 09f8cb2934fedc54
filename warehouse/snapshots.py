"""Point-in-time snapshots of the features.

A *state* is the feature table as it stood at one moment. A row is stored once, with the range of states
in which it held, so a retrain adds only what changed. A *snapshot* is one fold's view of a state.
"""

import hashlib
from dataclasses import asdict, astuple, dataclass, replace
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from warehouse.database import append, scalar, utc_now
from warehouse.errors import CourtcastError
from warehouse.feature_versions import record_version

_IN_STATE = "from_state <= $state and coalesce(to_state > $state, true)"
_IN_SCOPE = "tour = $tour and (is_top_level or not $is_top_level_only)"
_LABELS = (
    "match_id, tour, season, match_date, known_date, played_order, event_id, level, surface, is_top_level, "
    "player1_id, player2_id, is_completed, player1_won"
)
_CURRENT_MATCHES = """
    select
        *,
        date '1900-01-01' + known_order // 100 as known_date,
        level not in ('challenger', 'itf') and not is_qualifying as is_top_level,
        status = 'completed' as is_completed
    from core.matches
"""
# With fewer top-level matches than this, a tour's models learn from every level.
FEWEST_TOP_LEVEL_MATCHES = 500
# Older matches still feed the features, but say little about how to weigh them today.
TRAINING_YEARS = 20
_OTHER_TOUR = {"atp": "wta", "wta": "atp"}


@dataclass(frozen=True)
class Scope:
    """The matches that one tour's models learn from and forecast."""

    tour: str
    is_top_level_only: bool


@dataclass(frozen=True)
class State:
    state_id: int
    feature_version: str
    scopes: list[Scope]


@dataclass(frozen=True)
class Snapshot:
    """Training rows are the completed matches known before `cutoff`; test rows are `test_season`'s."""

    state_id: int
    tour: str
    is_top_level_only: bool
    split: str
    fold: str
    cutoff: date
    test_season: int | None

    @property
    def snapshot_id(self) -> str:
        return hashlib.sha256(repr(astuple(self)).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Rows:
    """Matches in the order played. Results are in `matches`, and never in `features`."""

    matches: pd.DataFrame
    features: pd.DataFrame
    # Beside training rows: the other professional tour's, from which some models learn too.
    other_tour: "Rows | None" = None

    def __len__(self) -> int:
        return len(self.matches)

    def where(self, keep: np.ndarray) -> "Rows":
        return Rows(
            self.matches[keep].reset_index(drop=True), self.features[keep].reset_index(drop=True), self.other_tour
        )


def scopes(connection: DuckDBPyConnection, all_levels: bool = False, only_tour: str | None = None) -> list[Scope]:
    counts = connection.execute(
        f"select tour, count(*) filter (is_top_level) from ({_CURRENT_MATCHES}) group by tour order by tour"
    ).fetchall()
    found = [
        Scope(tour, not all_levels and count >= FEWEST_TOP_LEVEL_MATCHES)
        for tour, count in counts
        if only_tour in (None, tour)
    ]
    if not found:
        raise CourtcastError(f"The warehouse holds no {only_tour or 'usable'} matches.")
    return found


def feature_names(connection: DuckDBPyConnection) -> list[str]:
    columns = connection.execute("describe features.match_features").fetchall()
    return [column[0] for column in columns if column[0] != "match_id"]


def take_state(connection: DuckDBPyConnection, wanted: list[Scope]) -> State:
    """Store the current features of the scopes' matches."""
    feature_version = record_version(connection)
    names = feature_names(connection)
    columns = ", ".join('features."{}"'.format(name.replace('"', '""')) for name in names)
    labels = ", ".join(f"matches.{label}" for label in _LABELS.split(", "))
    source = f"({_CURRENT_MATCHES}) as matches inner join features.match_features as features using (match_id)"
    state = int(scalar(connection, "select coalesce(max(state_id), 0) + 1 from store.feature_states"))
    connection.execute(
        f"""
        create or replace temporary table current_hashes as
        select
            match_id,
            hash($names, {labels}, {columns}) as row_hash,
            list_contains($tours, tour) and (is_top_level or list_contains($whole_tours, tour)) as is_wanted
        from {source}
        """,
        {
            "names": ",".join(names),
            "tours": [tour for scope in wanted for tour in (scope.tour, _OTHER_TOUR.get(scope.tour, ""))],
            "whole_tours": [
                tour
                for scope in wanted
                for tour in (("",) if scope.is_top_level_only else (scope.tour, _OTHER_TOUR.get(scope.tour, "")))
            ],
        },
    )
    connection.execute(f"""
        update store.feature_rows as stored set to_state = {state}
        where to_state is null and not exists (
            select 1 from current_hashes
            where current_hashes.match_id = stored.match_id and current_hashes.row_hash = stored.row_hash
        )
    """)
    connection.execute(f"""
        insert into store.feature_rows by name
        select {labels}, {state} as from_state, added.row_hash, [{columns}] as feature_values
        from {source}
        inner join (
            select match_id, row_hash from current_hashes
            anti join (select match_id from store.feature_rows where to_state is null) using (match_id)
            where is_wanted
        ) as added using (match_id)
    """)
    connection.execute("drop table current_hashes")
    connection.execute(
        """
        insert into store.feature_states (state_id, taken_at, feature_version, feature_names, input_files)
        select ?, ?, ?, ?, list({'file': label, 'sha256': sha256} order by label) from raw.files
        """,
        [state, utc_now(), feature_version, names],
    )
    return State(state, feature_version, wanted)


def calendar(connection: DuckDBPyConnection, state_id: int, scope: Scope) -> pd.DataFrame:
    """When the scope's matches were played, which is all that a split needs."""
    query = f"""
        select season, match_date, known_date, event_id, is_completed from store.feature_rows
        where {_IN_STATE} and {_IN_SCOPE}
    """
    return connection.execute(query, {"state": state_id, **asdict(scope)}).df()


def record(connection: DuckDBPyConnection, snapshots: list[Snapshot]) -> None:
    known = {name for (name,) in connection.execute("select snapshot_id from store.snapshots").fetchall()}
    rows = [{"snapshot_id": new.snapshot_id, **asdict(new)} for new in dict.fromkeys(snapshots)]
    append(
        connection, "store.snapshots", pa.Table.from_pylist([row for row in rows if row["snapshot_id"] not in known])
    )


def find(connection: DuckDBPyConnection, snapshot_id: str) -> Snapshot:
    query = "select * exclude (snapshot_id) from store.snapshots where snapshot_id = ?"
    return Snapshot(*connection.execute(query, [snapshot_id]).fetchall()[0])


def training_rows(connection: DuckDBPyConnection, snapshot: Snapshot) -> Rows:
    condition = f"is_completed and known_date < $bound and year(known_date) >= year($bound::date) - {TRAINING_YEARS}"
    rows = _pull(connection, snapshot, condition, snapshot.cutoff)
    if other := _OTHER_TOUR.get(snapshot.tour):
        return replace(rows, other_tour=_pull(connection, replace(snapshot, tour=other), condition, snapshot.cutoff))
    return rows


def held_out_rows(connection: DuckDBPyConnection, snapshot: Snapshot) -> Rows:
    return _pull(connection, snapshot, "season = $bound", snapshot.test_season)


def _pull(connection: DuckDBPyConnection, snapshot: Snapshot, condition: str, bound: object) -> Rows:
    [(names, is_pruned)] = connection.execute(
        "select feature_names, is_pruned from store.feature_states where state_id = ?", [snapshot.state_id]
    ).fetchall()
    if is_pruned:
        raise CourtcastError(f"The inputs of snapshot {snapshot.snapshot_id} have been pruned.")
    table = connection.sql(
        f"select {_LABELS}, feature_values from store.feature_rows where {_IN_STATE} and {_IN_SCOPE} and {condition}",
        params={
            "state": snapshot.state_id,
            "tour": snapshot.tour,
            "is_top_level_only": snapshot.is_top_level_only,
            "bound": bound,
        },
    ).to_arrow_table()
    values = table["feature_values"].combine_chunks().flatten().to_numpy(zero_copy_only=False)
    matches = table.drop_columns("feature_values").to_pandas(date_as_object=False)
    matches = matches.sort_values(["played_order", "match_id"])
    features = pd.DataFrame(values.reshape(len(table), len(names))[matches.index], columns=names, copy=False)
    return Rows(matches.reset_index(drop=True), features)
