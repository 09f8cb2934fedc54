"""The queries that `predict` runs, worked out once per build."""

from typing import Any

import pyarrow as pa

from courtcast.lineage.project import read_project
from courtcast.lineage.serving import feature_queries, fixtures_query, results_query


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("feature_catalogue")
    dbt.ref("draw_spine")
    dbt.ref("draw_results")
    dbt.ref("fixture_results")
    definitions = dbt.source("lineage", "model_definitions").fetchall()
    project = read_project(definitions, dbt.source("lineage", "pure_functions").fetchall())
    queries = {query.__name__: query(project) for query in (fixtures_query, results_query)}
    queries["features_query"], queries["draw_query"] = feature_queries(project)
    return pa.Table.from_pylist([queries])
