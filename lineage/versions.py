"""Feature versions: hashes that survive reformatting, and change when the meaning may have."""

import ast
import hashlib
import json
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from sqlglot import exp

from courtcast.lineage.project import Project

KERNEL_PACKAGE = "courtcast.modeling."


def digest(parts: Iterable[str]) -> str:
    return hashlib.sha256(json.dumps(list(parts)).encode()).hexdigest()[:12]


def model_versions(project: Project, name: str) -> dict[str, str]:
    """The version of a model and of each one upstream. Variables are in the compiled SQL, or in `meta`."""
    versions: dict[str, str] = {}
    for current in project.upstream(name):
        model = project.models[current]
        own = python_with_kernels(model.code) if model.is_python else [normalised_sql(model.tree)]
        parents = sorted(versions[parent] for parent in model.parents if parent in versions)
        versions[current] = digest([*own, json.dumps(model.meta, sort_keys=True), *parents])
    return versions


def normalised_sql(tree: exp.Expr) -> str:
    """Without comments, letter case, quotes, optional keywords, or the name of the database file."""
    tree = tree.copy()
    for node in list(tree.walk()):
        if isinstance(node, exp.Identifier):
            node.set("this", node.name.lower())
            node.set("quoted", True)
        elif isinstance(node, exp.Table):
            node.set("catalog", None)
        elif isinstance(node, exp.Join) and node.kind.upper() in ("INNER", "OUTER"):
            node.set("kind", None)
        elif isinstance(node, exp.Ordered) and not node.args.get("desc"):
            node.set("desc", None)
        elif isinstance(node, exp.WindowSpec):
            for key, word in list(node.args.items()):
                node.set(key, word.upper() if isinstance(word, str) else word)
    return tree.sql(dialect="duckdb", comments=False, copy=False)


def python_with_kernels(source: str, seen: set[str] | None = None) -> list[str]:
    """The code without comments and docstrings, then that of every kernel module that it imports."""
    seen = set() if seen is None else seen
    tree = ast.parse(source)
    modules = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]
        elif isinstance(node, ast.ImportFrom):
            modules.add(node.module or "")
            node.module = (node.module or "").rpartition(".")[2]  # Moving a kernel changes no feature.
        elif isinstance(node, ast.Import):
            modules.update(alias.name for alias in node.names)
    parts = [ast.unparse(tree)]
    for module in sorted(modules):
        if module.startswith(KERNEL_PACKAGE) and module not in seen and (spec := find_spec(module)):
            seen.add(module)
            parts += python_with_kernels(Path(str(spec.origin)).read_text(encoding="utf-8"), seen)
    return parts
