"""The queries that `predict` runs, worked out once per build."""

from typing import Any

import pyarrow as pa

from courtcast.lineage.project import read_project
from courtcast.lineage.serving import features_query, fixtures_query, results_query


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("feature_catalogue")
    dbt.ref("fixture_spine")
    dbt.ref("fixture_results")
    definitions = dbt.source("lineage", "model_definitions").fetchall()
    project = read_project(definitions, dbt.source("lineage", "pure_functions").fetchall())
    queries = (fixtures_query, features_query, results_query)
    return pa.table({query.__name__: [query(project)] for query in queries})
