"""Features: one row per match, of finite numbers."""

from collections.abc import Iterator

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.expectations.feature_columns import FEATURES, feature_types
from courtcast.expectations.suite import EXAMPLE_COUNT, RowSuite, Suite
from courtcast.warehouse.database import quoted


def feature_suites(connection: DuckDBPyConnection) -> Iterator[Suite]:
    rows = f"""
        select coalesce(features.match_id, matches.match_id) as match_id,
            features.match_id as id_in_features, matches.match_id as id_in_matches
        from {FEATURES} as features full join analytics.matches on features.match_id = matches.match_id
        where features.match_id is not null or status is null or status = 'completed'
    """
    features = RowSuite(connection, "features", FEATURES, ["match_id"], rows)
    features.unique()
    features.not_null("id_in_matches", "Every row of features belongs to a match.", about="match_id")
    features.not_null("id_in_features", "Every completed match has features.", about="match_id")
    yield features.reduced()
    yield _finite(connection)


def _finite(connection: DuckDBPyConnection) -> Suite:
    names = [name for name, sql_type in feature_types(connection).items() if sql_type in ("FLOAT", "DOUBLE")]
    counters = ", ".join(f"coalesce(count_if(not isfinite({quoted(name)})), 0)" for name in names)
    counts = connection.execute(f"select {counters} from {FEATURES}").fetchall()[0] if names else []

    def examples(failing: pd.Series) -> pd.DataFrame:
        column = quoted(failing["column_name"])
        return connection.execute(
            f"select match_id, {column} from {FEATURES} where not isfinite({column}) order by all limit {EXAMPLE_COUNT}"
        ).df()

    summary = pd.DataFrame({"column_name": names, "not_finite": counts})
    finite = Suite("finite_features", FEATURES, ["column_name"], summary, examples)
    finite.at_most("*", "No feature is infinite or NaN; an unknown value is null.", "not_finite", 0)
    return finite
