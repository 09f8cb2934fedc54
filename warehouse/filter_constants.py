"""The skill filter's constants, where the user has refitted them."""

from collections.abc import Mapping

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import append, scalar


def save(connection: DuckDBPyConnection, tour: str, is_informed: bool, values: Mapping[str, float]) -> None:
    connection.execute("delete from store.filter_constants where tour = ? and is_informed = ?", [tour, is_informed])
    rows = pd.DataFrame({"name": list(values), "value": list(values.values())})
    append(connection, "store.filter_constants", rows.assign(tour=tour, is_informed=is_informed))


def forget(connection: DuckDBPyConnection, tour: str) -> None:
    connection.execute("delete from store.filter_constants where tour = ?", [tour])


def shipped(connection: DuckDBPyConnection, tour: str, is_informed: bool) -> dict[str, float]:
    column = ("informed_" if is_informed else "") + ("wta" if tour == "wta" else "atp")
    return dict(connection.execute(f"select name, {column}::double from seeds.shipped_filter_constants").fetchall())


def fitted_through(connection: DuckDBPyConnection, tour: str) -> int:
    """The last season that the constants in use have seen."""
    query = "select max(value) from history.filter_constants where tour = ? and name = 'fitted_through'"
    return int(scalar(connection, query, [tour]))


def dependent_features(connection: DuckDBPyConnection) -> set[str]:
    query = """
        select regexp_replace(feature, '^player[12]_', '') from lineage.feature_catalogue
        where list_contains(lineage, 'filter_constants')
    """
    return {name for (name,) in connection.execute(query).fetchall()}
