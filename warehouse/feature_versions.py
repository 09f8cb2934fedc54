"""The versions of the features as built, and the stored record of each version that has been used."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import has_table, scalar
from courtcast.warehouse.errors import CourtcastError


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
                where schema_name in ('history', 'features', 'outside')
            ),
            (select list((feature, list_prepend(model, lineage)) order by feature) from lineage.feature_catalogue)
        where $version not in (select feature_version from store.feature_versions)
        """,
        {"version": version},
    )
    return version


def is_unused(connection: DuckDBPyConnection) -> bool:
    """Whether features are built, in a version whose values are not stored."""
    query = """
        select min(table_version) not in (select feature_version from store.feature_states where not is_pruned)
        from lineage.feature_catalogue
    """
    return has_table(connection, "lineage", "feature_catalogue") and bool(scalar(connection, query))


def earlier_state(connection: DuckDBPyConnection, column: str, wanted: str | None) -> tuple[str, str, int]:
    """A column's version, an earlier one, and the last state that holds that one's values.

    `wanted` is its number, or the start of its hash. The default is the last that was stored.
    """
    versions = connection.execute(
        """
        with states as (
            select state_id, unnest(features, recursive := true)
            from store.feature_states inner join store.feature_versions using (feature_version) where not is_pruned
        )
        select version, version_number, is_current, max(state_id) as state_id
        from analytics.feature_versions left join states using (feature, version)
        where feature = ? group by all order by state_id desc nulls last, version_number desc
        """,
        [column],
    ).fetchall()
    current = next(version for version, _, is_current, _ in versions if is_current)
    earlier = [
        (version, state_id)
        for version, number, is_current, state_id in versions
        if not is_current and (wanted in (None, str(number)) or (len(wanted or "") > 3 and version.startswith(wanted)))
    ]
    if not earlier:
        raise CourtcastError(
            f"The feature has no earlier version{f' {wanted}' if wanted else ''}; analytics.feature_versions "
            "lists them. To judge a new feature, run `courtcast backtest --try-feature NAME`."
        )
    if earlier[0][1] is None:
        raise CourtcastError(
            f"The values of version {earlier[0][0]} are not stored: no run used it, or it was pruned. Its SQL is in "
            "analytics.feature_versions. Build that again, make your edit, and compare before any other build."
        )
    return current, *earlier[0]


def inputs_version(connection: DuckDBPyConnection, columns: Sequence[str]) -> str:
    """The version of some features alone, so that a model outlives changes to features that it does not read."""
    query = """
        select left(md5(coalesce(string_agg(version, ',' order by feature), '')), 12)
        from lineage.feature_catalogue where list_contains(?, feature)
    """
    return str(scalar(connection, query, [list(columns)]))
