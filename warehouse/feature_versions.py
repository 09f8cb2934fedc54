"""The versions of the features as built, and the stored record of each version that has been used."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import scalar


def record_version(connection: DuckDBPyConnection) -> str:
    """Keep the current definitions, unless they are kept already, and return their version."""
    version = str(scalar(connection, "select min(table_version) from lineage.feature_catalogue"))
    connection.execute(
        """
        insert into store.feature_versions
        select
            $version,
            (select list((feature, version, description) order by feature) from lineage.feature_catalogue),
            (
                select list((name, definition ->> 'code') order by name) from lineage.built_models
                where schema_name in ('history', 'features')
            )
        where $version not in (select feature_version from store.feature_versions)
        """,
        {"version": version},
    )
    return version


def inputs_version(connection: DuckDBPyConnection, columns: Sequence[str]) -> str:
    """The version of some features alone, so that a model outlives changes to features that it does not read."""
    query = """
        select left(md5(coalesce(string_agg(version, ',' order by feature), '')), 12)
        from lineage.feature_catalogue where list_contains(?, feature)
    """
    return str(scalar(connection, query, [list(columns)]))
