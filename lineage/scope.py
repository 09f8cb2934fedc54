"""The names that one SELECT can see, and what is known of an expression over them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from sqlglot import exp

from courtcast.lineage.provenance import Kind, NotUnderstoodError, Relation, Role, Value, combine, either
from courtcast.lineage.rules import is_positive, window_fault

_NOT_REPEATABLE = (
    *(exp.Rand, exp.Uuid, exp.NextValueFor, exp.Placeholder, exp.Parameter),
    *(exp.CurrentDate, exp.CurrentTime, exp.CurrentTimestamp, exp.Localtime, exp.Localtimestamp),
)
_EARLIER = {
    Role.PLAYED: Role.BEFORE_PLAYED,
    Role.BEFORE_PLAYED: Role.BEFORE_PLAYED,
    Role.EARLIEST: Role.BEFORE_EARLIEST,
    Role.BEFORE_EARLIEST: Role.BEFORE_EARLIEST,
    Role.KNOWN: Role.BEFORE_KNOWN,
    Role.BEFORE_KNOWN: Role.BEFORE_KNOWN,
}


@dataclass
class Scope:
    model: str
    functions: frozenset[str]
    read_subquery: Callable[[exp.Expr, "Scope | None"], Relation]
    outer: "Scope | None" = None
    kind: Kind = Kind.CONSTANT
    sources: dict[str, Relation] = field(default_factory=dict)
    aliases: dict[str, Value] = field(default_factory=dict)
    windows: dict[str, exp.Window] = field(default_factory=dict)
    # A column that USING has merged is read from the first table that has it.
    merged: set[str] = field(default_factory=set)
    # After the select list, a name may mean either a column or an alias.
    is_past_select_list: bool = False

    def value_of(self, node: exp.Expr) -> Value:
        if isinstance(node, exp.Alias | exp.Paren):
            return self.value_of(node.this)
        if isinstance(node, exp.Columns | exp.PositionalColumn) or (isinstance(node, exp.Column) and node.is_star):
            raise NotUnderstoodError(f"`{node.sql('duckdb')}`: name the columns")
        if isinstance(node, exp.Dot) and isinstance(node.this, exp.Identifier):
            raise NotUnderstoodError("a call written as `column.function()`: write `function(column)`")
        if isinstance(node, exp.Column):
            return self._column(node)
        if isinstance(node, exp.Star):
            if not isinstance(node.parent, exp.Count):
                raise NotUnderstoodError("`*` inside an expression: name the columns")
            return combine(source.rows for source in self.sources.values())
        if isinstance(node, exp.Query):
            found = self._subquery(node)
            return combine([*found.columns.values(), found.rows])
        if isinstance(node, exp.Window):
            return self._window(node)
        if isinstance(node, _NOT_REPEATABLE):
            raise NotUnderstoodError(f"`{node.sql('duckdb')}`, which would differ from one build to the next")
        if isinstance(node, exp.Anonymous | exp.AnonymousAggFunc) and node.name.lower() not in self.functions:
            raise NotUnderstoodError(f"the function `{node.name}`, which is not a pure function of DuckDB's own")
        parts = [self.value_of(child) for child in node.iter_expressions()]
        if isinstance(node, exp.Sub) and is_positive(node.expression):
            return replace(combine(parts), role=_EARLIER.get(parts[0].role) if parts[0].role else None)
        if isinstance(node, exp.Least | exp.Greatest) and all(part.role is Role.PLAYER for part in parts):
            return either(parts)
        return combine(parts)

    def _subquery(self, query: exp.Query) -> Relation:
        # `x in (select event_id from events ...)` is a join on the id.
        if isinstance(query.parent, exp.In) and query.arg_key == "query":
            with suppress(NotUnderstoodError):
                alone = self.read_subquery(query, None)
                if alone.kind is Kind.LOOKUP and [value.role for value in alone.columns.values()] == [Role.KEY]:
                    return alone
        return self.read_subquery(query, self)

    def _column(self, column: exp.Column) -> Value:
        name, table = column.name.lower(), column.table.lower()
        found = [
            source.columns[name]
            for alias, source in self.sources.items()
            if name in source.columns and table in ("", alias)
        ]
        if name in self.merged:
            found = found[:1]
        if not table and name in self.aliases and (not found or self.is_past_select_list):
            found.append(self.aliases[name])
        if found:
            return either(found)
        if self.outer is not None:
            return self.outer.value_of(column)
        raise NotUnderstoodError(f"the column `{column.sql('duckdb')}`")

    def _window(self, window: exp.Window) -> Value:
        definitions = list(self._definitions(window))
        partition = [self.value_of(key) for part in definitions for key in part.args.get("partition_by") or ()]
        order = [key for part in definitions if part.args.get("order") for key in part.args["order"].expressions]
        ordering = [self.value_of(key.this) for key in order]
        frame = next((part.args["spec"] for part in definitions if part.args.get("spec")), None)
        value = combine([self.value_of(window.this), *partition, *ordering])
        first_role = ordering[0].role if order and not order[0].args.get("desc") else None
        reason = window_fault(self.kind, window.this, {key.role for key in partition}, first_role, frame)
        return value.at_fault(self.model, reason) if reason else value

    def _definitions(self, window: exp.Window) -> Iterator[exp.Window]:
        yield window
        if name := window.args.get("alias"):
            yield from self._definitions(self.windows[name.name.lower()])
