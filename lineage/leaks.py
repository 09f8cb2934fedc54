"""The static leak check: it proves that no feature can reach its own match's outcome or a later match.

A feature passes only if it is built from the spine, from lookups, and from histories joined strictly as
of the match; a history, only if each row depends on nothing known after it. Anything else is refused.
"""

from dataclasses import replace
from functools import partial

from sqlglot import exp
from sqlglot.errors import SqlglotError

from courtcast.lineage.project import Model, Project
from courtcast.lineage.provenance import (
    HINDSIGHT,
    OUTCOME,
    OUTSIDE,
    Fault,
    Kind,
    NotUnderstoodError,
    Relation,
    Role,
    Value,
    combine,
)
from courtcast.lineage.queries import QueryReader
from courtcast.lineage.rules import DECLARE

FEATURES, SPINE = "match_features", "match_spine"
CHECKED_SCHEMAS = ("seeds", "history", "features")
# Where the proof starts. Their columns are tagged in dbt.
CORE_KINDS = {
    "matches": Kind.HISTORY,
    "rankings": Kind.HISTORY,
    "odds": Kind.OF_MATCH,
    "market_prices": Kind.OF_MATCH,
    "serve_statistics": Kind.OF_MATCH,
    "players": Kind.LOOKUP,
    "events": Kind.LOOKUP,
}
_LOOKUP_KEYS = {"players": "player_id", "events": "event_id"}
# The one model that decides from when on a fact that was filled in later may count.
_RELEASES_HINDSIGHT = "biography_history"
_HISTORY_ROLES = {"match_id": Role.MATCH, "known_order": Role.KNOWN}
_SPINE_ROLES = {
    "match_id": Role.MATCH,
    "played_order": Role.PLAYED,
    "earliest_order": Role.EARLIEST,
    "player1_id": Role.PLAYER,
    "player2_id": Role.PLAYER,
}
_LEAKS_LISTED = 5


class LeakError(Exception):
    """The message names the model, the column and the path."""


class Analysis:
    """What is known of each model that the features are built from."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.player_keys: dict[str, list[tuple[exp.Table, str | None]]] = {}
        self._relations: dict[str, Relation] = {}

    def features(self) -> dict[str, Value]:
        """Each feature's lineage, or `LeakError` if any is not provably safe."""
        table = self.relation(self.project.models[FEATURES])
        features = {name: value for name, value in table.columns.items() if name != "match_id"}
        faults = {name: value.fault for name, value in features.items() if value.fault}
        if not faults and table.rows.fault:
            faults = {"its choice of rows": table.rows.fault}
        if faults:
            raise LeakError("\n".join(_explain(name, fault) for name, fault in list(faults.items())[:_LEAKS_LISTED]))
        return features

    def relation(self, model: Model) -> Relation:
        if model.name not in self._relations:
            try:
                relation = self._read(model)
            except (NotUnderstoodError, SqlglotError) as error:
                reason = f"the leak check does not understand {str(error).splitlines()[0]}"
                relation = self._opaque(model, reason)
            # A leak in the choice of rows counts against every column, so that the message can name the feature.
            of_rows = None if model.name == FEATURES else relation.rows.fault
            columns = {
                name: replace(value, fault=value.fault or of_rows).through(model.name, name)
                for name, value in relation.columns.items()
            }
            self._relations[model.name] = replace(relation, columns=columns)
        return self._relations[model.name]

    def _read(self, model: Model) -> Relation:
        if model.schema == "core" and model.name in CORE_KINDS:
            return _core_relation(model)
        if model.is_outside_table:
            return _outside_relation(model)
        if model.schema not in CHECKED_SCHEMAS:
            reason = f"nothing says when its rows became known; read core, history or spine models, or {DECLARE}"
            return self._opaque(model, reason)
        if model.has_side_effects:
            raise NotUnderstoodError("hooks or an incremental build")
        if model.is_python:
            return self._recurrence(model)
        reader = QueryReader(model.name, self.project.functions, partial(self._table, model))
        relation = reader.read(model.tree, {})
        self.player_keys[model.name] = reader.player_keys
        if len(relation.columns) != len(model.columns):
            raise NotUnderstoodError("how its columns come about")
        relation = replace(relation, columns=dict(zip(model.columns, relation.columns.values(), strict=True)))
        return _as_spine(model, relation) if model.name == SPINE else relation

    def _table(self, reader: Model, table: exp.Table) -> Relation:
        if (model := self.project.model_of(table)) is None:
            raise NotUnderstoodError(f"the table {table.sql('duckdb')}, which is no dbt model: {DECLARE}")
        # Versions and serving follow dbt's graph, which knows only of ref().
        if model.name not in reader.parents:
            raise NotUnderstoodError(f"the table {table.sql('duckdb')} by that name: write ref('{model.name}')")
        relation = self.relation(model)
        if relation.kind is not Kind.LOOKUP or reader.name == _RELEASES_HINDSIGHT:
            return relation
        reason = f"it reads a fact that was filled in with hindsight; read it from `{_RELEASES_HINDSIGHT}`"
        columns = {
            name: value.at_fault(reader.name, reason) if HINDSIGHT in value.tags else value
            for name, value in relation.columns.items()
        }
        return replace(relation, columns=columns)

    def _recurrence(self, model: Model) -> Relation:
        """A kernel is taken at its word that it runs forwards in time; the experiments test that word."""
        inputs = [self.relation(self.project.models[parent]) for parent in model.parents]
        if not model.meta.get("is_recurrence") or any(part.kind in (Kind.SPINE, Kind.OF_MATCH) for part in inputs):
            raise NotUnderstoodError("a Python model other than a recurrence over histories")
        histories = [part for part in inputs if part.kind is not Kind.LOOKUP]
        read = combine(value for part in histories for value in (*part.columns.values(), part.rows))
        columns = {name: replace(read, role=_HISTORY_ROLES.get(name)) for name in model.columns}
        return Relation(Kind.HISTORY, columns, read)

    @staticmethod
    def _opaque(model: Model, reason: str) -> Relation:
        value = Value(fault=Fault(model.name, reason))
        return Relation(Kind.CONSTANT, dict.fromkeys(model.columns, value), value)


def _core_relation(model: Model) -> Relation:
    columns = {
        name: Value(
            role=Role.KEY if name == _LOOKUP_KEYS.get(model.name) else _HISTORY_ROLES.get(name),
            tags=frozenset(column.tags) & {OUTCOME, HINDSIGHT},
            sources=frozenset([f"{model.name}.{name}"]),
        )
        for name, column in model.columns.items()
    }
    return Relation(CORE_KINDS[model.name], columns)


def _outside_relation(model: Model) -> Relation:
    """Its declaration is taken at its word. A `match_id` in it proves nothing, since the row may be later."""
    columns = {
        name: Value(
            role=Role.KNOWN if name == "known_order" else None,
            tags=frozenset([OUTSIDE]),
            sources=frozenset([f"{model.name}.{name}"]),
        )
        for name in model.columns
    }
    return Relation(Kind.HISTORY, columns, Value(tags=frozenset([OUTSIDE])))


def _as_spine(model: Model, relation: Relation) -> Relation:
    """The spine is the one model that may take a match's own row, and only its untagged columns."""

    def checked(value: Value) -> Value:
        return value.at_fault(model.name, "it puts an outcome of the match into the spine") if value.tags else value

    columns = {name: replace(checked(value), role=_SPINE_ROLES.get(name)) for name, value in relation.columns.items()}
    return Relation(Kind.SPINE, columns, checked(relation.rows))


def _explain(feature: str, fault: Fault) -> str:
    path = " -> ".join(fault.path)
    return f"Feature {feature} is refused, because of model {fault.model}: {fault.reason}. Path: {path or fault.model}"
