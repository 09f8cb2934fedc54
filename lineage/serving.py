"""Fixtures are served by the training SQL itself, with the spine swapped."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from sqlglot import exp

from courtcast.lineage.leaks import FEATURES, SPINE, Analysis
from courtcast.lineage.project import Model, Project

GIVEN_FIXTURES, FIXTURE_SPINE = "given_fixtures", "resolved_fixtures"
_RESULTS = "player_results"
_PLAYERS = f"select player1_id from {FIXTURE_SPINE} union select player2_id from {FIXTURE_SPINE}"


def fixtures_query(project: Project) -> str:
    """Reads the table `given_fixtures`, and gives a spine with each row's faults."""
    return _swapped(project, "fixture_spine", {"fixture_rows": f"select * from {GIVEN_FIXTURES}"})


def results_query(project: Project) -> str:
    """Gives `fixture_results`, which is brought up to date whenever fixtures are stored."""
    return _repointed(project.models["fixture_results"], {})


def feature_queries(project: Project) -> tuple[str, str]:
    """For fixtures, and for a draw. Each reads the table `resolved_fixtures`, and gives `match_features` for it."""
    narrowed = _narrowed_histories(project)
    columns = ", ".join(project.models[SPINE].columns)
    swaps = {SPINE: f"select {columns} from {FIXTURE_SPINE}"}
    return _swapped(project, FEATURES, swaps, narrowed), _draw_query(project, columns, narrowed)


def _draw_query(project: Project, columns: str, narrowed: Mapping[str, str]) -> str:
    """Each round is served on its own day, from what was known on the draw's day and the wins that lead there."""
    steps = {"fixture_spine": f"select * from {FIXTURE_SPINE}"}
    steps |= {name: f"select * from given_{name}" for name in ("draw_rounds", "draw_wins")}
    for name in ("draw_days", "draw_spine", "draw_results"):
        steps[name] = _repointed(project.models[name], steps)
    steps[SPINE] = f'select {columns} from "served_draw_spine"'

    readers = _downstream(project, FEATURES, {SPINE: ""})
    inputs = {parent for name in readers for parent in project.models[name].parents} - {SPINE, *readers}
    careers = sorted(name for name in inputs if _follows_own_results(project.models[name]))
    inputs |= {_RESULTS, *(parent for name in careers for parent in project.models[name].parents)}
    is_known = f"known_order < (select min(played_order) from {FIXTURE_SPINE})"
    histories = {
        name: f"select * from ({narrowed.get(name) or _whole(project.models[name])}) where {is_known}"
        for name in sorted(inputs - set(careers))
        if "known_order" in project.models[name].columns
    }
    histories[_RESULTS] += ' union all by name select * from "served_draw_results"'
    histories["own_results"] = f'select * from "served_{_RESULTS}" where player_id in ({_PLAYERS})'
    for name in careers:
        histories[name] = _repointed(project.models[name], histories).replace(
            f"served_{_RESULTS}", "served_own_results"
        )
    queries = steps | histories
    for name in readers:
        queries[name] = _repointed(project.models[name], queries)
    return _joined(queries, FEATURES, inlined=histories.keys() - careers)


def _follows_own_results(model: Model) -> bool:
    """Whether a player's rows come from that player's results alone, so that they are quick to work out again."""
    return model.meta.get("refreshed_player") == "player_id" and _RESULTS in model.parents


def _whole(model: Model) -> str:
    return f'select * from {model.schema}."{model.name}"'


def _narrowed_histories(project: Project) -> dict[str, str]:
    """A history that is only ever joined on the match's players is cut down to theirs, which saves sorting it."""
    analysis = Analysis(project)
    analysis.features()
    keys: dict[str, set[str | None]] = defaultdict(set)
    for name in _downstream(project, FEATURES, {SPINE: ""}):
        for table, key in analysis.player_keys[name]:
            keys[table.name.lower()].add(key)
    return {
        name: f'{_whole(project.models[name])} where "{next(iter(found))}" in ({_PLAYERS})'
        for name, found in keys.items()
        if len(found) == 1 and None not in found and SPINE not in project.upstream(name)
    }


def _downstream(project: Project, target: str, swaps: Mapping[str, str]) -> list[str]:
    return [
        name for name in project.upstream(target) if name not in swaps and swaps.keys() & set(project.upstream(name))
    ]


def _swapped(project: Project, target: str, swaps: Mapping[str, str], narrowed: Mapping[str, str] = {}) -> str:
    queries = {**swaps, **narrowed}
    for name in _downstream(project, target, swaps):
        queries[name] = _repointed(project.models[name], queries)
    return _joined(queries, target, inlined=narrowed)


def _joined(queries: Mapping[str, str], target: str, inlined: Iterable[str]) -> str:
    # Each join of a history then reads only its own columns.
    hints = dict.fromkeys(inlined, "not materialized ")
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
