"""Features: one row per match, of finite numbers."""

from collections.abc import Iterator

import pandas as pd
from duckdb import DuckDBPyConnection

from expectations.checks import EXAMPLE_COUNT, Check, Table
from expectations.feature_columns import FEATURES, feature_types, quoted


def feature_checks(connection: DuckDBPyConnection) -> Iterator[Check]:
    features = Table(connection, FEATURES, FEATURES, key="match_id")
    yield features.unique("match_id")
    yield features.forbid(
        "match_id",
        "Every row of features belongs to a match.",
        "not exists (from analytics.matches where matches.match_id = match_features.match_id)",
    )
    yield Table(connection, FEATURES, "analytics.matches", key="match_id").forbid(
        "match_id",
        "Every completed match has features.",
        f"status = 'completed' and not exists (from {FEATURES} where match_features.match_id = matches.match_id)",
    )
    yield _finite(features)


def _finite(features: Table) -> Check:
    types = feature_types(features.connection)
    names = [name for name, sql_type in types.items() if sql_type in ("FLOAT", "DOUBLE")]
    counters = ", ".join(f"coalesce(count_if(not isfinite({quoted(name)})), 0)" for name in names)
    counts = features.query(f"select {counters} from {FEATURES}").iloc[0].tolist() if names else []

    def examples(failing: pd.Series) -> pd.DataFrame:
        column = quoted(failing["column_name"])
        return features.query(
            f"select match_id, {column} from {FEATURES} where not isfinite({column}) order by all limit {EXAMPLE_COUNT}"
        )

    summary = pd.DataFrame({"column_name": names, "not_finite": counts, "allowed": 0})
    sentence = "No feature is infinite or NaN; an unknown value is null."
    return features.at_most("*", sentence, summary, "not_finite", "allowed", examples)
