"""A *snapshot* is one fold's view of a stored state of the features."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import asdict, astuple, dataclass, fields, replace
from datetime import date, timedelta
from threading import Lock
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import append
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.feature_states import LABELS, OTHER_TOUR, FeatureState, Scope, stored_names

_IN_STATE = "from_state <= $state and coalesce(to_state > $state, true)"
# Older matches still feed the features, but say little about how to weigh them today.
TRAINING_YEARS = 20
# In place of a tour: the ATP's and the WTA's matches as one set.
BOTH_TOURS = "both"
# Few enough to be transposed within the processor's cache.
_ROWS_AT_ONCE = 1024

# SQL conditions, each with its parameters. One whose parameter is None does not apply.
Conditions = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class MatchSelection:
    """Which of a scope's matches a backtest learns from and forecasts. By default, all."""

    levels: tuple[str, ...] = ()
    first_season: int | None = None
    last_season: int | None = None
    # Columns that must have a value, such as `player1_market_probability` for the matches with odds.
    required_features: tuple[str, ...] = ()


EVERY_MATCH = MatchSelection()


@dataclass(frozen=True)
class Snapshot:
    """Training rows are the completed matches known before `cutoff`; test rows are `test_season`'s.

    A `test_event` is tested instead of the season, and never trained on. The other fields narrow the rows further.
    """

    state_id: int
    tour: str
    is_top_level_only: bool
    split: str
    fold: str
    cutoff: date
    test_season: int | None
    test_event: str | None = None
    first_training_season: int | None = None
    training_events: tuple[str, ...] | None = None
    selection: MatchSelection = EVERY_MATCH

    @property
    def snapshot_id(self) -> str:
        return hashlib.sha256(repr(astuple(self)).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Dataset:
    """Matches in the order played. Results are in `matches`, and never in `features`."""

    matches: pd.DataFrame
    features: pd.DataFrame
    # Beside training rows: the other professional tour's, from which some models learn too.
    other_tour: "Dataset | None" = None

    def __len__(self) -> int:
        return len(self.matches)

    def where(self, keep: np.ndarray) -> "Dataset":
        return Dataset(
            self.matches[keep].reset_index(drop=True), self.features[keep].reset_index(drop=True), self.other_tour
        )

    def with_labels(self, labels: Sequence[str]) -> "Dataset":
        other_tour = None if self.other_tour is None else self.other_tour.with_labels(labels)
        return Dataset(self.matches[list(labels)], self.features, other_tour)


@dataclass(frozen=True)
class FoldData:
    snapshot: Snapshot
    training: Dataset
    held_out: Dataset


Pull = Callable[[DuckDBPyConnection, Snapshot, Conditions], Dataset]


def calendar(
    connection: DuckDBPyConnection, state_id: int, scope: Scope, selection: MatchSelection = EVERY_MATCH
) -> pd.DataFrame:
    """When the scope's matches were played, which is all that a split needs."""
    selected, parameters = _selected(stored_names(connection, state_id), state_id, scope, selection)
    query = f"select season, match_date, known_date, event_id, is_completed from store.feature_rows where {selected}"
    return connection.execute(query, parameters).df()


def whole_history(connection: DuckDBPyConnection, state: FeatureState, scope: Scope) -> Snapshot:
    """The snapshot that trains on every known result, and tests nothing."""
    cutoff = calendar(connection, state.state_id, scope)["known_date"].max().date() + timedelta(days=1)
    return Snapshot(state.state_id, scope.tour, scope.is_top_level_only, "live", "all", cutoff, None)


def record(connection: DuckDBPyConnection, snapshots: list[Snapshot]) -> None:
    known = {name for (name,) in connection.execute("select snapshot_id from store.snapshots").fetchall()}
    rows = [{"snapshot_id": new.snapshot_id, **asdict(new)} for new in dict.fromkeys(snapshots)]
    flat = [row.pop("selection") | row for row in rows if row["snapshot_id"] not in known]
    append(connection, "store.snapshots", pa.Table.from_pylist(flat))


def find(connection: DuckDBPyConnection, snapshot_id: str) -> Snapshot:
    query = "select * exclude (snapshot_id) from store.snapshots where snapshot_id = ?"
    [row] = connection.sql(query, params=[snapshot_id]).to_arrow_table().to_pylist()
    stored: dict[str, Any] = {name: tuple(value) if isinstance(value, list) else value for name, value in row.items()}
    selection = MatchSelection(**{field.name: stored.pop(field.name) for field in fields(MatchSelection)})
    return Snapshot(**stored, selection=selection)


def training_rows(
    connection: DuckDBPyConnection, snapshot: Snapshot, with_other_tour: bool = True, pull: Pull | None = None
) -> Dataset:
    pull = pull or _pull
    conditions: Conditions = {
        "is_completed and known_date < $cutoff": {"cutoff": snapshot.cutoff},
        "year(known_date) >= $first_year": {"first_year": snapshot.cutoff.year - TRAINING_YEARS},
        "event_id != $test_event": {"test_event": snapshot.test_event},
        "season >= $window_start": {"window_start": snapshot.first_training_season},
        "list_contains($events, event_id)": {"events": snapshot.training_events},
    }
    rows = pull(connection, snapshot, conditions)
    if with_other_tour and (other := OTHER_TOUR.get(snapshot.tour)):
        return replace(rows, other_tour=pull(connection, replace(snapshot, tour=other), conditions))
    return rows


def held_out_rows(connection: DuckDBPyConnection, snapshot: Snapshot, pull: Pull | None = None) -> Dataset:
    pull = pull or _pull
    if snapshot.test_event is not None:
        return pull(connection, snapshot, {"event_id = $event": {"event": snapshot.test_event}})
    return pull(connection, snapshot, {"season = $season": {"season": snapshot.test_season or 0}})


def stored_values(connection: DuckDBPyConnection, state_id: int, columns: Sequence[str]) -> pd.DataFrame:
    """Some features of every match of a state, by match id and player 1."""
    names = stored_names(connection, state_id)
    values = ", ".join(f"feature_values[{names.index(column) + 1}]" for column in columns)
    query = f"select match_id, player1_id, {values} from store.feature_rows where {_IN_STATE}"
    rows = connection.execute(query, {"state": state_id}).df().set_index(["match_id", "player1_id"])
    return rows.set_axis(list(columns), axis="columns").astype("float32")


class SharedPull:
    """A pull for folds that overlap. It reads the chosen features of a scope once, and then only who is in a fold."""

    def __init__(self, columns_among: Callable[[list[str]], list[str]]) -> None:
        self._columns_among = columns_among
        self._scopes: dict[tuple[object, ...], Dataset] = {}
        self._lock = Lock()

    def __call__(self, connection: DuckDBPyConnection, snapshot: Snapshot, conditions: Conditions) -> Dataset:
        scope, names = Scope(snapshot.tour, snapshot.is_top_level_only), stored_names(connection, snapshot.state_id)
        with self._lock:
            if (key := (snapshot.state_id, scope, snapshot.selection)) not in self._scopes:
                self._scopes[key] = _pull(connection, snapshot, {}, self._columns_among(names))
        whole = self._scopes[key]
        selected, parameters = _selected(names, snapshot.state_id, scope, EVERY_MATCH, conditions)
        wanted = connection.sql(f"select match_id from store.feature_rows where {selected}", params=parameters)
        ids = pa.array(whole.matches["match_id"])
        return whole.where(np.asarray(pc.is_in(ids, wanted.to_arrow_table()["match_id"].cast(ids.type))))


def _selected(
    names: list[str], state_id: int, scope: Scope, selection: MatchSelection, further: Conditions | None = None
) -> tuple[str, dict[str, Any]]:
    """A `where` clause over the stored rows, and its parameters."""
    if unknown := [name for name in selection.required_features if name not in names]:
        raise CourtcastError(f"There is no feature column {unknown[0]!r}. `courtcast features` lists them.")
    conditions: Conditions = {
        _IN_STATE: {"state": state_id},
        "list_contains($tours, tour)": {"tours": list(OTHER_TOUR) if scope.tour == BOTH_TOURS else [scope.tour]},
        "(is_top_level or not $is_top_level_only)": {"is_top_level_only": scope.is_top_level_only},
        "list_contains($levels, level)": {"levels": selection.levels or None},
        "season >= $first_season": {"first_season": selection.first_season},
        "season <= $last_season": {"last_season": selection.last_season},
        **{f"isfinite(feature_values[{names.index(name) + 1}])": {} for name in selection.required_features},
        **(further or {}),
    }
    given = {sql: values for sql, values in conditions.items() if None not in values.values()}
    return " and ".join(given), {name: value for values in given.values() for name, value in values.items()}


def _pull(
    connection: DuckDBPyConnection, snapshot: Snapshot, conditions: Conditions, columns: Sequence[str] | None = None
) -> Dataset:
    [(names, is_pruned)] = connection.execute(
        "select feature_names, is_pruned from store.feature_states where state_id = ?", [snapshot.state_id]
    ).fetchall()
    if is_pruned:
        raise CourtcastError(f"The inputs of snapshot {snapshot.snapshot_id} have been pruned.")
    scope = Scope(snapshot.tour, snapshot.is_top_level_only)
    selected, parameters = _selected(names, snapshot.state_id, scope, snapshot.selection, conditions)
    query = f"select {LABELS}, feature_values from store.feature_rows where {selected}"
    table = connection.sql(query, params=parameters).to_arrow_table()
    matches = table.drop_columns("feature_values").to_pandas(date_as_object=False)
    order = pc.sort_indices(table, [("played_order", "ascending"), ("match_id", "ascending")]).to_numpy()
    columns = names if columns is None else columns
    positions = [names.index(column) for column in columns]
    # Each feature's values lie together, which is how models read them.
    values = np.empty((len(columns), len(table)), np.float32)
    start = 0
    for batch in table.select(["feature_values"]).to_batches(_ROWS_AT_ONCE):
        stored = batch[0].flatten().to_numpy(zero_copy_only=False).reshape(len(batch), len(names))
        values[:, start : start + len(batch)] = stored[:, positions].T
        start += len(batch)
    for feature in values:
        feature[:] = feature[order]
    return Dataset(
        matches.take(order).reset_index(drop=True), pd.DataFrame(values.T, columns=list(columns), copy=False)
    )
