"""Fixtures are served by the training SQL itself, with the spine swapped."""

from collections import defaultdict
from collections.abc import Mapping

from sqlglot import exp

from courtcast.lineage.leaks import FEATURES, SPINE, Analysis
from courtcast.lineage.project import Model, Project

GIVEN_FIXTURES, FIXTURE_SPINE = "given_fixtures", "resolved_fixtures"


def fixtures_query(project: Project) -> str:
    """Reads the table `given_fixtures`, and gives a spine with each row's faults."""
    return _swapped(project, "fixture_spine", {"fixture_rows": f"select * from {GIVEN_FIXTURES}"})


def results_query(project: Project) -> str:
    """Gives `fixture_results`, which is brought up to date whenever fixtures are stored."""
    return _repointed(project.models["fixture_results"], {})


def features_query(project: Project) -> str:
    """Reads the table `resolved_fixtures`, and gives `match_features` for its rows."""
    analysis = Analysis(project)
    analysis.features()
    columns = ", ".join(project.models[SPINE].columns)
    swaps = {SPINE: f"select {columns} from {FIXTURE_SPINE}"}
    # A history that is only ever joined on the match's players is cut down to theirs, which saves sorting it.
    keys: dict[str, set[str | None]] = defaultdict(set)
    for name in _downstream(project, FEATURES, swaps):
        for table, key in analysis.player_keys[name]:
            keys[table.name.lower()].add(key)
    players = f"select player1_id from {FIXTURE_SPINE} union select player2_id from {FIXTURE_SPINE}"
    narrowed = {
        name: f'select * from {project.models[name].schema}."{name}" where "{next(iter(found))}" in ({players})'
        for name, found in keys.items()
        if len(found) == 1 and None not in found and SPINE not in project.upstream(name)
    }
    return _swapped(project, FEATURES, swaps, narrowed)


def _downstream(project: Project, target: str, swaps: Mapping[str, str]) -> list[str]:
    return [
        name for name in project.upstream(target) if name not in swaps and swaps.keys() & set(project.upstream(name))
    ]


def _swapped(project: Project, target: str, swaps: Mapping[str, str], narrowed: Mapping[str, str] = {}) -> str:
    queries = {**swaps, **narrowed}
    for name in _downstream(project, target, swaps):
        queries[name] = _repointed(project.models[name], queries)
    # Each join of a history then reads only its own columns.
    hints = dict.fromkeys(narrowed, "not materialized ")
    steps = ",\n".join(f'"served_{name}" as {hints.get(name, "")}(\n{query}\n)' for name, query in queries.items())
    return f'with {steps}\nselect * from "served_{target}"'


def _repointed(model: Model, served: Mapping[str, str]) -> str:
    """Only the tables' names are edited, in place, so that every other character runs as it did in training."""
    code = model.code
    tables = [table for table in model.tree.find_all(exp.Table) if table.db]
    for table in sorted(tables, key=lambda table: -table.this.meta["start"]):
        name = table.name.lower()
        replacement = f'"served_{name}"' if name in served else f'"{table.db}"."{name}"'
        alias = "" if table.alias else f' as "{name}"'
        code = code[: table.parts[0].meta["start"]] + replacement + alias + code[table.this.meta["end"] + 1 :]
    return code
