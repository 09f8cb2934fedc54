"""Every feature's version and lineage. Building it is the leak check: a leak fails the build."""

from typing import Any

import pyarrow as pa

from courtcast.lineage.catalogue import feature_catalogue
from courtcast.lineage.project import read_project


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("match_features")
    definitions = dbt.source("lineage", "model_definitions").fetchall()
    functions = dbt.source("lineage", "pure_functions").fetchall()
    return pa.Table.from_pylist(feature_catalogue(read_project(definitions, functions)))
