"""The list of features, which exists only if all of them pass the leak check."""

from typing import Any

from courtcast.lineage.leaks import FEATURES, Analysis
from courtcast.lineage.project import Project
from courtcast.lineage.versions import digest, model_versions, normalised_sql


def feature_catalogue(project: Project) -> list[dict[str, Any]]:
    """One record per column of `match_features`."""
    features = Analysis(project).features()
    table = project.models[FEATURES]
    versions = model_versions(project, FEATURES)
    derived = {item.alias.lower(): normalised_sql(item) for item in table.tree.expressions if item.alias}
    in_build_order = project.upstream(FEATURES)
    records = []
    for name, value in features.items():
        groups = [parent for parent in table.parents if parent in value.models and parent != "match_spine"]
        names = (name, name.removeprefix("player1_").removeprefix("player2_"))
        described = [
            model.columns.get(key) for model in (table, *map(project.models.get, groups)) if model for key in names
        ]
        records.append(
            {
                "feature": name,
                "model": groups[-1] if groups else FEATURES,
                "description": next((column.description for column in described if column and column.description), ""),
                "version": digest([name, derived.get(name, ""), *sorted(versions[group] for group in groups)]),
                "table_version": versions[FEATURES],
                "lineage": [model for model in in_build_order if model in value.models and model != FEATURES],
                "source_columns": sorted(value.sources),
            }
        )
    return records
