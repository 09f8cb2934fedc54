"""The project's compiled SQL, replayed without dbt: a build of a few rows then takes about a second."""

import json
import re
import runpy
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import ClassVar

import duckdb
import jinja2

from courtcast.flows.builds.dbt_project_files import PROJECT
from courtcast.serving.resolving import Resolver
from courtcast.serving.typed.results import read_results
from courtcast.warehouse.database import set_up
from courtcast.warehouse.sources.ingest import ingest
from courtcast.warehouse.typed_rows import hold_new_rows

CATALOG = "courtcast"


@cache
def render(template, **context):
    """SQL from a template that calls the project's macros."""
    files = [PROJECT / "macros" / f"{name}.sql" for name in ("ids", "names", "parse_cells")]
    macros = "".join(file.read_text(encoding="utf-8") for file in files)
    return jinja2.Template(macros + template).render(**context)


@cache
def parsed(sql):
    [statement] = duckdb.extract_statements(sql)
    return statement


def read_models(manifest: Path):
    nodes = json.loads(manifest.read_text(encoding="utf-8"))["nodes"]
    return {key: node for key, node in nodes.items() if node["resource_type"] in ("model", "seed")}


class Warehouse:
    """A warehouse in memory, which builds a model when a query first names it."""

    # Planning the staging of a layout is much of a build's time, so it is done once for layouts without rows.
    empty_stagings: ClassVar[dict] = {}

    def __init__(self, models):
        self.models = models
        self.built = set()
        self.connection = duckdb.connect(config={"threads": 1})
        # With so few rows, optimising a query takes longer than it saves.
        self.connection.execute(f"attach ':memory:' as {CATALOG}; use {CATALOG}; pragma disable_optimizer")
        set_up(self.connection, Path(CATALOG))

    def load(self, *paths, **options):
        self.built.clear()
        ingest(self.connection, paths, **options)
        return self

    def read_typed(self):
        """As a build does before linking."""
        hold_new_rows(self.connection)
        read_results(self.connection, self.resolver())
        self.built.clear()
        return self

    def resolver(self):
        self.rows("select 1 -- serving.player_names, serving.event_names, staging.stg_placed_bets")
        return Resolver(self.connection)

    def rows(self, sql):
        named = set(re.findall(r"\w+\.\w+", sql))
        for key, model in self.models.items():
            if f"{model['schema']}.{model['alias']}" in named:
                self._build(key)
        return self.connection.execute(sql).fetchall()

    def column(self, sql):
        return [row[0] for row in self.rows(sql)]

    def value(self, sql):
        (value,) = self.column(sql)
        return value

    def _build(self, key):
        if key in self.built or key not in self.models:
            return
        model = self.models[key]
        for parent in model["depends_on"].get("nodes", ()):
            self._build(parent)
        self.connection.execute(f"create schema if not exists {model['schema']}")
        # A staging view would be planned again by each model that reads it.
        kind = "view" if model["config"]["materialized"] == "view" and model["schema"] != "staging" else "table"
        select = self._select(model) if model.get("language") != "python" else self._run_python(model)
        self.connection.execute(parsed(f"create or replace {kind} {model['relation_name']} as {select}"))
        for hook in model["config"]["post-hook"]:
            if "remember_" in hook["sql"]:  # The only hooks on which a later build's rows depend.
                self.connection.execute(render(hook["sql"], this=model["relation_name"]))
        self.built.add(key)

    def _select(self, model):
        if model["resource_type"] == "seed":
            return f"from read_csv('{PROJECT / model['original_file_path']}', header = true)"
        tables = [name for schema, name in model["sources"] if schema == "raw" and name != "files"]
        tables += ["plain_matches"] * model["name"].startswith("stg_plain")
        if model["schema"] != "staging" or any(self.connection.table(f"raw.{name}").shape[0] for name in tables):
            return model["compiled_code"]
        if model["name"] not in self.empty_stagings:
            columns = self.connection.execute(f"describe {model['compiled_code']}").fetchall()
            nulls = ", ".join(f'cast(null as {kind}) as "{name}"' for name, kind, *_ in columns)
            self.empty_stagings[model["name"]] = f"select {nulls} limit 0"
        return self.empty_stagings[model["name"]]

    def _run_python(self, model):
        relations = {other["name"]: other["relation_name"] for other in self.models.values()}
        dbt = SimpleNamespace(
            ref=lambda name: self.connection.sql(f"select * from {relations[name]}"),
            config=SimpleNamespace(meta_get=model["config"]["meta"].get),
        )
        function = runpy.run_path(str(PROJECT / model["original_file_path"]))["model"]
        self.connection.register("python_rows", function(dbt, self.connection).to_arrow_table())
        return "select * from python_rows"
