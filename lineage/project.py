"""The dbt models, as they were compiled and built."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import sqlglot
from sqlglot import exp


@dataclass(frozen=True)
class Column:
    description: str = ""
    tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Model:
    """`code` is compiled SQL, or a Python model's source. `columns` are the built relation's, in order."""

    name: str
    schema: str
    code: str
    columns: Mapping[str, Column]
    parents: tuple[str, ...] = ()
    is_python: bool = False
    # Generated from the declaration of a table of the user's.
    is_outside_table: bool = False
    # Hooks and incremental builds change a table in ways that its query does not show.
    has_side_effects: bool = False
    meta: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def tree(self) -> exp.Expr:
        return sqlglot.parse_one(self.code, dialect="duckdb")


@dataclass(frozen=True)
class Project:
    """`functions` are DuckDB's own whose value depends on their arguments alone."""

    models: Mapping[str, Model]
    functions: frozenset[str]

    def model_of(self, table: exp.Table) -> Model | None:
        model = self.models.get(table.name.lower())
        return model if model and model.schema == table.db.lower() else None

    def upstream(self, name: str) -> list[str]:
        """The model and all that it is built from, parents first."""
        ordered: dict[str, None] = {}

        def visit(current: str) -> None:
            if current not in ordered and current in self.models:
                for parent in self.models[current].parents:
                    visit(parent)
                ordered[current] = None

        visit(name)
        return list(ordered)


def read_project(built_models: Iterable[tuple[Any, ...]], functions: Iterable[tuple[str]]) -> Project:
    """From the rows of the view `lineage.model_definitions`, and of `lineage.pure_functions`."""
    models = {}
    for definition, column_names in built_models:
        described = json.loads(definition)
        documented = {name.lower(): column for name, column in described.pop("columns").items()}
        columns = {
            name.lower(): Column(found["description"], tuple(found["tags"]))
            if (found := documented.get(name.lower()))
            else Column()
            for name in column_names
        }
        described |= {"name": described["name"].lower(), "parents": tuple(map(str.lower, described["parents"]))}
        models[described["name"]] = Model(columns=columns, **described)
    return Project(models, frozenset(name for (name,) in functions))
