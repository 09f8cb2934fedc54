"""Features for a user's own models: of any list of matches, or of the folds of a stored backtest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.modeling.estimators.sides import columns_of, exchange_players, feature_of
from courtcast.serving.cards.reading import Fixtures
from courtcast.serving.fixtures import raise_faults, serve
from courtcast.serving.locating import Located
from courtcast.warehouse import snapshots
from courtcast.warehouse.database import quoted, scalar
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.feature_states import feature_names, stored_names
from courtcast.warehouse.snapshots import Dataset

_ODDS = [f"{name}{side}" for name in ("odds", "best_odds", "pinnacle_odds") for side in (1, 2)]
_PLAYED_AS_CELLS = """
    select match_id, match_date as date, round, tour, surface, tournament, level, best_of from core.matches
    where match_id in (select unnest(?))
"""
# The union adds a column that a warehouse of format 2 lacks.
_SCHEDULED_AS_CELLS = """
    select
        match_id, match_date as date, if(has_round is false, null, round) as round, tour, surface, tournament, level,
        best_of, player1_odds as odds1, player2_odds as odds2,
        if(player1_name_key is null, player1_id, 'new: ' || player1_name) as player1,
        if(player2_name_key is null, player2_id, 'new: ' || player2_name) as player2
    from (from store.fixtures union all by name select null as has_round where false)
    where match_id in (select unnest(?))
    qualify row_number() over (partition by match_id order by run_id desc) = 1
"""


@dataclass(frozen=True)
class Fold:
    """`train` has the completed matches known before `cutoff`, and `test` the matches to forecast."""

    tour: str
    name: str
    split: str
    cutoff: date
    snapshot_id: str
    features: list[str]
    train: pd.DataFrame
    test: pd.DataFrame

    def __repr__(self) -> str:
        return f"Fold({self.tour} {self.name}: {len(self.train):,} to train on, {len(self.test):,} to test)"


def chosen_columns(features: Sequence[str], available: list[str]) -> list[str]:
    """All, if none is named. A name may be a pair's, such as `elo`, or a single column's."""
    columns = [
        column for name in features for column in ([name] if name in available else columns_of([name], available))
    ]
    return list(dict.fromkeys(columns)) or available


def features_of(connection: DuckDBPyConnection, listed: Fixtures, features: Sequence[str]) -> pd.DataFrame:
    """By line, with each row's own first player as player 1."""
    available = feature_names(connection)
    columns = chosen_columns(features, available)
    # Exchanging the players needs both halves of a pair.
    with_pairs = columns_of([feature_of(column) for column in columns], available) if features else available
    located = Located(connection, listed)
    raise_faults(located.faults, listed.place)
    found = located.matches
    has_odds = listed.cells.loc[found.index, _ODDS].notna().any(axis="columns") & ~found["is_by_id"]
    stored, scheduled = found[found["is_played"] & ~has_odds], found[~found["is_played"] & found["is_by_id"]]
    parts = [_stored_features(connection, stored["match_id"], with_pairs)]

    cells = listed.cells.drop(stored.index)
    priced = _as_cells(connection, _PLAYED_AS_CELLS, found["match_id"][found["is_played"] & has_odds])
    cells.update(priced[["date", "round"]])
    cells = cells.fillna(priced)
    cells.loc[scheduled.index] = (
        _as_cells(connection, _SCHEDULED_AS_CELLS, scheduled["match_id"]).reindex(columns=cells.columns).astype("str")
    )
    if len(cells):
        served = serve(connection, replace(listed.only(cells.index), cells=cells), located.resolver)
        parts.append(served.features[with_pairs].set_axis(cells.index))
    values = pd.concat(parts).sort_index()
    exchanged = found.index[found["is_exchanged"]].intersection(stored.index.union(scheduled.index))
    values.loc[exchanged] = exchange_players(values.loc[exchanged])
    return values[columns]


def _stored_features(connection: DuckDBPyConnection, match_ids: pd.Series, columns: list[str]) -> pd.DataFrame:
    values = ", ".join(f"features.{quoted(name)}" for name in columns)
    connection.register("given", match_ids.astype("str").rename_axis("line").reset_index())
    query = f"select given.line as _line, {values} from given join features.match_features as features using (match_id)"
    return connection.sql(query).df().set_index("_line").astype("float32")


def _as_cells(connection: DuckDBPyConnection, query: str, match_ids: pd.Series) -> pd.DataFrame:
    rows = connection.execute(f"select cast(columns(*) as varchar) from ({query})", [["", *match_ids]]).df()
    return rows.set_index("match_id").reindex(match_ids).set_axis(match_ids.index).astype("str")


def folds_of_run(
    connection: DuckDBPyConnection, run_id: int | None, features: Sequence[str], tour: str | None
) -> list[Fold]:
    """By default, those of the last yearly backtest."""
    query = "select max(run_id) from store.runs where command = 'backtest' and coalesce(run_id = ?, split = 'yearly')"
    if (found := scalar(connection, query, [run_id])) is None:
        which = "There is no yearly backtest" if run_id is None else f"Run {run_id} is no backtest"
        raise CourtcastError(f"{which}. Run `courtcast backtest`, or take a `run_id` from analytics.runs.")
    ids = connection.execute("select distinct snapshot_id from store.predictions where run_id = ?", [found]).fetchall()
    every_fold = [snapshots.find(connection, snapshot_id) for (snapshot_id,) in ids]
    chosen = sorted(
        (fold for fold in every_fold if tour in (None, fold.tour)), key=lambda fold: (fold.tour, fold.cutoff, fold.fold)
    )
    if not chosen:
        raise CourtcastError(f"Run {found} has folds of {', '.join(sorted({fold.tour for fold in every_fold}))} only.")
    columns = chosen_columns(features, stored_names(connection, chosen[0].state_id))
    pull = snapshots.SharedPull(lambda stored: columns)
    return [
        Fold(
            *(fold.tour, fold.fold, fold.split, fold.cutoff, fold.snapshot_id, columns),
            train=_as_frame(snapshots.training_rows(connection, fold, False, pull)),
            test=_as_frame(snapshots.held_out_rows(connection, fold, pull)),
        )
        for fold in chosen
    ]


def _as_frame(rows: Dataset) -> pd.DataFrame:
    return pd.concat([rows.matches.drop(columns=rows.features.columns, errors="ignore"), rows.features], axis="columns")
