"""A *state* is the feature table as it stood at one moment.

A row is stored once, with the range of states in which it held, so a retrain adds only what changed.
"""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import quoted, scalar, utc_now
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.feature_versions import record_version
from courtcast.warehouse.settings import load_settings

LABELS = (
    "match_id, tour, season, match_date, known_date, played_order, event_id, level, surface, is_top_level, "
    "player1_id, player2_id, is_completed, player1_won"
)
# With fewer top-level matches than this, a tour's models learn from every level.
FEWEST_TOP_LEVEL_MATCHES = 500
OTHER_TOUR = {"atp": "wta", "wta": "atp"}


@dataclass(frozen=True)
class Scope:
    """The matches that one tour's models learn from and forecast."""

    tour: str
    is_top_level_only: bool


@dataclass(frozen=True)
class FeatureState:
    state_id: int
    feature_version: str
    scopes: list[Scope]


def scopes(connection: DuckDBPyConnection, all_levels: bool = False, only_tour: str | None = None) -> list[Scope]:
    counts = connection.execute(
        "select tour, count(*) filter (is_top_level) from core.match_labels group by tour order by tour"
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


def take_state(connection: DuckDBPyConnection, wanted: list[Scope]) -> FeatureState:
    """Store the current features of the scopes' matches."""
    feature_version = record_version(connection)
    names = feature_names(connection)
    columns = ", ".join(f"features.{quoted(name)}" for name in names)
    labels = ", ".join(f"matches.{label}" for label in LABELS.split(", "))
    state = int(scalar(connection, "select coalesce(max(state_id), 0) + 1 from store.feature_states"))
    connection.execute(
        f"""
        create or replace temporary table current_hashes as
        with relevant as materialized (
            select *, list_contains($tours, tour) and (is_top_level or list_contains($whole_tours, tour)) as is_wanted
            from core.match_labels
            where is_wanted or match_id in (select match_id from store.feature_rows where to_state is null)
        )
        select match_id, hash($names, {labels}, {columns}) as row_hash, is_wanted
        from relevant as matches inner join features.match_features as features using (match_id)
        """,
        {
            "names": ",".join(names),
            "tours": [tour for scope in wanted for tour in (scope.tour, OTHER_TOUR.get(scope.tour, ""))],
            "whole_tours": [
                tour
                for scope in wanted
                for tour in (("",) if scope.is_top_level_only else (scope.tour, OTHER_TOUR.get(scope.tour, "")))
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
        with added as materialized (
            select {LABELS}, row_hash from current_hashes
            inner join core.match_labels using (match_id)
            anti join (select match_id from store.feature_rows where to_state is null) using (match_id)
            where is_wanted
        )
        select added.*, {state} as from_state, [{columns}] as feature_values
        from added inner join features.match_features as features using (match_id)
    """)
    connection.execute("drop table current_hashes")
    connection.execute(
        """
        insert into store.feature_states (state_id, taken_at, feature_version, feature_names, input_files)
        select ?, ?, ?, ?, list({'file': label, 'sha256': sha256} order by label)
        from (
            select label, sha256 from raw.files
            union all select label, sha256 from raw.outside_files where list_contains(?, table_name)
        )
        """,
        [state, utc_now(), feature_version, names, ["", *load_settings().tables]],
    )
    return FeatureState(state, feature_version, wanted)


def stored_names(connection: DuckDBPyConnection, state_id: int) -> list[str]:
    return list(scalar(connection, "select feature_names from store.feature_states where state_id = ?", [state_id]))
