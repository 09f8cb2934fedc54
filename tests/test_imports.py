"""The folders depend on each other in one direction only."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
OURS = {"warehouse", "expectations", "modeling", "lineage", "flows", "courtcast"}
FORBIDDEN = {
    "modeling": OURS - {"modeling"} | {"duckdb", "dbt", "prefect"},
    "warehouse": OURS - {"warehouse"},
    "expectations": OURS - {"expectations", "warehouse"},
    "lineage": OURS - {"lineage"} | {"duckdb", "dbt", "prefect"},
    "flows": {"courtcast"},
    "dbt_project/models": OURS - {"modeling", "lineage"},
}


def imported_packages(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_a_folder_imports_only_what_it_may(folder):
    imports = [(file, name) for file in (ROOT / folder).rglob("*.py") for name in imported_packages(file)]
    assert imports
    assert [(file, name) for file, name in imports if name in FORBIDDEN[folder]] == []
