"""Whether what dbt built is up to date, and whether it has passed the gate."""

from collections.abc import Collection
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from warehouse.database import scalar


@dataclass(frozen=True)
class Build:
    """The last dbt run. `project_hash` is None if it was started by hand."""

    project_hash: str | None
    stage: str
    has_current_files: bool
    has_passed_gate: bool


def last_build(connection: DuckDBPyConnection) -> Build | None:
    rows = connection.execute("""
        select builds.project_hash, stage, builds.files_hash = loaded.files_hash, has_passed_gate
        from store.builds, store.loaded_files_hash as loaded
        order by build_number desc limit 1
    """).fetchall()
    return Build(*rows[0]) if rows else None


def mark_gate_passed(connection: DuckDBPyConnection) -> None:
    connection.execute("""
        update store.builds set has_passed_gate = true
        where build_number = (select max(build_number) from store.builds)
    """)


def is_trained(connection: DuckDBPyConnection) -> bool:
    """Whether models were trained on the last build."""
    query = """
        select max(build_number) = (select max(build_number) from store.builds)
        from store.runs where command in ('train', 'retrain')
    """
    return bool(scalar(connection, query))


def has_results(connection: DuckDBPyConnection) -> bool:
    return bool(scalar(connection, "select count(*) from raw.files where ends_with(layout, '_matches')"))


def is_simulated(connection: DuckDBPyConnection) -> bool:
    return bool(scalar(connection, "select bool_or(is_simulated) from raw.files"))


def drop_built_tables(connection: DuckDBPyConnection, model_names: Collection[str], schemas: Collection[str]) -> None:
    """Free their blocks first: dbt builds a table before it drops the old one, which doubles the file."""
    for schema, name in connection.execute("select schema_name, table_name from duckdb_tables()").fetchall():
        if schema in schemas and name in model_names:
            connection.execute(f'drop table {schema}."{name}"')
    connection.execute("checkpoint")
