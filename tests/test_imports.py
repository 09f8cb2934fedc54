"""A folder imports only from the floors below it, and no module imports itself by way of others."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FLOORS = {
    **dict.fromkeys(["warehouse", "modeling", "lineage"], 1),
    **dict.fromkeys(["serving", "expectations", "dbt_project"], 2),
    **{"flows": 3, "courtcast": 4},
}
TOOLS = {"dbt", "prefect", "great_expectations"}
FORBIDDEN = {"modeling": TOOLS | {"duckdb"}, "lineage": TOOLS | {"duckdb"}, "serving": TOOLS}


def module_of(file):
    parts = file.relative_to(ROOT).with_suffix("").parts
    return ".".join(["courtcast", *parts[parts[0] == "courtcast" :]]).removesuffix(".__init__")


MODULES = {
    module_of(file): file for folder in FLOORS for file in (ROOT / folder).rglob("*.py") if "target" not in file.parts
}


def imported_by(module):
    """Also inside functions."""
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
            yield from (name if name in MODULES else node.module for name in names)


def folder_of(module):
    return MODULES[module].relative_to(ROOT).parts[0]


@pytest.mark.parametrize("folder", FLOORS)
def test_a_folder_imports_only_from_below(folder):
    imports = [(module, name) for module in MODULES if folder_of(module) == folder for name in imported_by(module)]
    ours = [(module, name) for module, name in imports if name.partition(".")[0] == "courtcast"]
    assert ours
    assert [
        pair for pair in ours if folder_of(pair[1]) != folder and FLOORS[folder_of(pair[1])] >= FLOORS[folder]
    ] == []
    assert [
        pair for pair in imports if pair[1].partition(".")[0] in {*FORBIDDEN.get(folder, ()), *FLOORS} - {"courtcast"}
    ] == []


def test_there_is_no_cycle():
    graph = {module: set(imported_by(module)) & MODULES.keys() for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)
