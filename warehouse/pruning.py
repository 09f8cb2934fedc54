"""Freeing the space of old runs' inputs and models. Predictions, scores and runs are never removed."""

from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import quoted, scalar
from courtcast.warehouse.publishing import Draft


def prune(connection: DuckDBPyConnection, keep: int) -> int:
    """Keep the latest `keep` feature states and those of the serving models. Return how many went."""
    pruned = scalar(
        connection,
        """
        update store.feature_states set is_pruned = true
        where
            not is_pruned
            and state_id not in (select state_id from store.feature_states order by state_id desc limit ?)
            and state_id not in (
                select arg_max(state_id, run_id) from store.models inner join store.snapshots using (snapshot_id, tour)
                where is_promoted group by model, tour
            )
        """,
        [keep],
    )
    connection.execute("""
        delete from store.feature_rows as stored
        where to_state is not null and not exists (
            select 1 from store.feature_states
            where not is_pruned and state_id >= stored.from_state and state_id < stored.to_state
        );
        update store.models set artifact = null, linear_form = null
        where snapshot_id in (
            select snapshot_id from store.snapshots inner join store.feature_states using (state_id) where is_pruned
        )
    """)
    return int(pruned)


def compact(draft: Draft) -> None:
    """DuckDB reuses freed blocks but does not give them back, so the draft is written out afresh."""
    fresh = draft.path.with_name(f"compact-{draft.path.name}")
    name = quoted(scalar(draft.connection, "select current_database()"))
    target = str(fresh).replace("'", "''")
    draft.connection.execute(f"""
        attach '{target}' as courtcast_compacted (storage_version 'v1.0.0');
        copy from database {name} to courtcast_compacted;
        detach courtcast_compacted
    """)
    draft.close()
    fresh.replace(draft.path)
