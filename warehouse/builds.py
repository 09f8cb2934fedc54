"""Whether what dbt built is up to date, and whether it has passed the gate."""

import logging
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import has_table, scalar
from courtcast.warehouse.errors import CourtcastError

# Results older than this are stale. The off-season is a little shorter.
STALE_AFTER_DAYS = 60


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


def note_checks(connection: DuckDBPyConnection, checks_hash: str, has_passed_gate: bool) -> None:
    """Of the last build. `checks_hash` is empty unless all of dbt's tests have passed."""
    connection.execute(
        """
        update store.builds set has_passed_gate = ?
        where build_number = (select max(build_number) from store.builds)
        """,
        [has_passed_gate],
    )
    connection.execute("create schema if not exists lineage")
    connection.execute("create or replace table lineage.passed_checks as select ? as checks_hash", [checks_hash])


def forget_partial_run(connection: DuckDBPyConnection) -> None:
    """One that left `core` and `history` alone, after a whole build, counts as a change to the user's features."""
    last = "build_number = (select max(build_number) from store.builds)"
    if scalar(connection, f"delete from store.builds where stage = 'part' and {last}"):
        connection.execute(f"update store.builds set project_hash = project_hash || '-changed' where {last}")


def passed_checks(connection: DuckDBPyConnection) -> str | None:
    """The hash of the dbt tests and expectations as they were when the tests last passed."""
    is_known = has_table(connection, "lineage", "passed_checks")
    return scalar(connection, "from lineage.passed_checks") if is_known else None


def test_warnings(connection: DuckDBPyConnection) -> list[str]:
    """Of the dbt tests at `severity: warn`."""
    query = "select format('the dbt test {} finds {} row(s).', test, failures) from lineage.test_warnings order by test"
    rows = connection.execute(query).fetchall() if has_table(connection, "lineage", "test_warnings") else []
    return [warning for (warning,) in rows]


def expectation_warnings(connection: DuckDBPyConnection) -> list[str]:
    """Only an expectation that merely warns can have failed in a published warehouse."""
    query = """
        select format('{}: {} Found: {}.', table_name, expectation, observed) from store.gate_results
        where not success and checked_at = (
            select max(checked_at) from store.gate_results where table_name = 'analytics.matches'
        )
    """
    return [warning for (warning,) in connection.execute(query).fetchall()]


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


def require_whole_build(connection: DuckDBPyConnection) -> None:
    """A plain dbt run writes to the published file itself, so one that stops leaves tables that disagree."""
    query = "select arg_max(stage, build_number) from store.builds where stage in ('all', 'broken')"
    if scalar(connection, query) == "broken":
        raise CourtcastError(
            "The last dbt run rebuilt only part of the warehouse, so its tables may disagree. Run `courtcast build`."
        )


def drop_built_tables(connection: DuckDBPyConnection, model_names: Collection[str], schemas: Collection[str]) -> None:
    """Free their blocks first: dbt builds a table before it drops the old one, which doubles the file."""
    if not has_table(connection, "lineage", "built_models"):
        return
    ours = connection.execute("""
        select built.name, schema_name, table_name
        from duckdb_tables() inner join lineage.built_models as built using (schema_name)
        where table_name = regexp_replace(built.name, '^analytics_', '')
    """).fetchall()
    for model, schema, table in ours:
        if schema in schemas and model in model_names:
            connection.execute(f'drop table {schema}."{table}"')
    connection.execute("checkpoint")


def require_build(connection: DuckDBPyConnection) -> None:
    if not has_table(connection, "lineage", "serving_queries"):
        raise CourtcastError("The warehouse has no features yet. Run `courtcast run`.")
    require_whole_build(connection)


def last_result_day(connection: DuckDBPyConnection) -> date:
    require_build(connection)
    day: date = scalar(connection, "select max(match_date) from core.matches")
    return day


def label_if_simulated(connection: DuckDBPyConnection) -> None:
    if is_simulated(connection):
        logging.getLogger("courtcast").info("SIMULATED DATA: invented players, so this says nothing about real tennis.")
