"""The feature table's columns, which are not known in advance because users add their own."""

from duckdb import DuckDBPyConnection

FEATURES = "features.match_features"
_NUMBER_TYPES = ("BOOLEAN", "FLOAT", "DOUBLE", "DECIMAL", "INTEGER", "INT")


def feature_types(connection: DuckDBPyConnection) -> dict[str, str]:
    described = connection.execute(f"describe {FEATURES}").fetchall()
    return {name: sql_type for name, sql_type, *_ in described if name != "match_id"}


def is_number(sql_type: str) -> bool:
    return sql_type.split("(")[0].endswith(_NUMBER_TYPES) and not sql_type.endswith("]")
