"""Following one model's query, clause by clause."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from sqlglot import exp

from courtcast.lineage.provenance import Kind, NotUnderstoodError, Relation, Role, Value, combine, either
from courtcast.lineage.rules import DECLARE, Comparison, aggregate_fault, join_fault
from courtcast.lineage.scope import Scope

_KNOWN_CLAUSES = {
    *("with_", "expressions", "from_", "joins", "where", "group", "having", "qualify", "windows"),
    *("distinct", "order", "limit", "offset"),
}
_OPERATORS: dict[type, tuple[str, str]] = {
    exp.EQ: ("=", "="),
    exp.GT: (">", "<"),
    exp.GTE: (">=", "<="),
    exp.LT: ("<", ">"),
    exp.LTE: ("<=", ">="),
}

# DuckDB's aggregates that sqlglot takes for plain functions.
_OTHER_AGGREGATES = {
    *("arbitrary", "arg_max_nulls_last", "arg_min_nulls_last", "bitstring_agg", "combine_aggr", "count_star"),
    *("decimal_average", "entropy", "favg", "fsum", "geomean", "geometric_mean", "histogram", "histogram_exact"),
    *("json_group_array", "json_group_object", "kahan_sum", "kurtosis_pop", "lttb", "mad", "mean", "product"),
    *("reservoir_quantile", "sem", "sum_no_overflow", "sumkahan", "variant_group_array", "variant_group_object"),
    *("wavg", "weighted_avg"),
}

Tables = Mapping[str, Relation]


@dataclass
class QueryReader:
    """`player_keys` gets, for each table read, the column that a join ties to the match's players, or None."""

    model: str
    functions: frozenset[str]
    read_table: Callable[[exp.Table], Relation]
    player_keys: list[tuple[exp.Table, str | None]] = field(default_factory=list)

    def read(self, query: exp.Expr, ctes: Tables, outer: Scope | None = None) -> Relation:
        if with_clause := query.args.get("with_"):
            if with_clause.args.get("recursive"):
                raise NotUnderstoodError("a recursive query")
            for cte in with_clause.expressions:
                ctes = {**ctes, cte.alias.lower(): _renamed(self.read(cte.this, ctes), cte)}
        if isinstance(query, exp.Select):
            return self._select(query, ctes, outer)
        if isinstance(query, exp.Subquery | exp.Union) and not (query.args.get("limit") or query.args.get("offset")):
            if isinstance(query, exp.Subquery):
                return self.read(query.this, ctes, outer)
            return _union(self.read(query.this, ctes, outer), self.read(query.expression, ctes, outer), query)
        raise NotUnderstoodError(f"`{query.sql('duckdb')[:60]}`")

    def _select(self, select: exp.Select, ctes: Tables, outer: Scope | None) -> Relation:
        if unknown := [name for name, clause in select.args.items() if clause and name not in _KNOWN_CLAUSES]:
            raise NotUnderstoodError(f"the {unknown[0].rstrip('_')} clause")
        if outer is not None and select.args.get("joins"):
            raise NotUnderstoodError("a join inside a subquery of an expression")
        scope = Scope(self.model, self.functions, lambda query, around: self.read(query, ctes, around), outer)
        scope.windows = {window.name.lower(): window for window in select.args.get("windows") or ()}
        rows, where = [], select.args.get("where")
        if first := select.args.get("from_"):
            rows.append(self._start(scope, first.this, where, ctes))
        rows += [self._join(scope, join, where, ctes) for join in select.args.get("joins") or ()]

        columns: list[tuple[str, Value]] = []
        for projection in select.expressions:
            for name, value in _projected(scope, projection):
                columns.append((name, value))
                scope.aliases.setdefault(name, value)
        scope.is_past_select_list = True
        rows += [scope.value_of(select.args[name]) for name in ("where", "having", "qualify") if select.args.get(name)]
        if len(dict(columns)) < len(columns):
            raise NotUnderstoodError("two columns with one name")
        relation = Relation(scope.kind, dict(columns), combine(rows))
        return _regrouped(scope, select, relation)

    def _start(self, scope: Scope, table: exp.Expr, where: exp.Where | None, ctes: Tables) -> Value:
        relation = self._source(table, ctes, scope.outer)
        alias = table.alias_or_name.lower()
        scope.kind = relation.kind
        scope.sources[alias] = relation
        self._note_player_key(table, [])
        if scope.outer is not None and relation.kind is not Kind.CONSTANT:
            # A subquery is a join to the outer row, on its WHERE clause.
            terms = list(_comparisons(scope, where and where.this, alias))
            scope.sources[alias] = self._joined(scope.outer.kind, relation, terms).keeping_roles()
            scope.kind = Kind.PAST
        return scope.sources[alias].rows

    def _join(self, scope: Scope, join: exp.Join, where: exp.Where | None, ctes: Tables) -> Value:
        if join.side.upper() in ("RIGHT", "FULL") or join.method.upper() not in ("", "ASOF"):
            raise NotUnderstoodError(f"a {join.side or join.method} join".lower())
        relation, alias = self._source(join.this, ctes, scope), join.this.alias_or_name.lower()
        if alias in scope.sources:
            raise NotUnderstoodError("two tables under one name: give each an alias")
        shared = [name.name.lower() for name in join.args.get("using") or ()]
        if shared and join.method:
            raise NotUnderstoodError("an as-of join with USING, which is never strict")
        condition = join.args.get("on") or (_equalities(scope, shared, alias) if shared else None)
        scope.sources[alias] = relation
        terms = list(_comparisons(scope, condition, alias))
        self._note_player_key(join.this, terms)
        # WHERE limits an inner join just as ON does. An outer or as-of join has chosen its rows by then.
        if where and not (join.side or join.method or join.kind.upper() in ("SEMI", "ANTI")):
            terms += _comparisons(scope, where.this, alias)
        joined = self._joined(scope.kind, relation, terms)
        # Rows of the same match share its id and its times. Any other row's say nothing about ours.
        is_same_match = scope.kind is relation.kind and any(term.ours is term.theirs is Role.MATCH for term in terms)
        scope.sources[alias] = joined if is_same_match and not join.side else joined.keeping_roles()
        scope.merged.update(shared)
        matched = combine([joined.rows, *([scope.value_of(condition)] if condition else [])])
        if join.side and not matched.fault:
            columns = {name: _also(value, matched) for name, value in scope.sources[alias].columns.items()}
            scope.sources[alias] = replace(scope.sources[alias], columns=columns)
            return Value()
        return matched

    def _joined(self, kind: Kind, relation: Relation, terms: list[Comparison]) -> Relation:
        if reason := join_fault(kind, relation.kind, terms, relation.reads_outside):
            return relation.at_fault(self.model, reason)
        return relation

    def _source(self, source: exp.Expr, ctes: Tables, around: Scope | None) -> Relation:
        if any(source.args.get(clause) for clause in ("pivots", "sample", "joins")):
            raise NotUnderstoodError("a pivot, a sample or a join in brackets")
        if isinstance(source, exp.Table) and isinstance(source.this, exp.Identifier):
            is_cte = not source.db and source.name.lower() in ctes
            return _renamed(ctes[source.name.lower()] if is_cte else self.read_table(source), source)
        if isinstance(source, exp.Subquery | exp.Lateral):
            try:
                return _renamed(self.read(source.this, ctes), source)
            except NotUnderstoodError:
                if around is None:
                    raise
                # It may name columns of the rows around it.
                return _renamed(self.read(source.this, ctes, around), source).keeping_roles()
        if isinstance(source, exp.Values) and not source.find(exp.Column, exp.Select, exp.Func):
            return Relation(Kind.CONSTANT, {name.lower(): Value() for name in source.alias_column_names})
        hint = f": {DECLARE}" if isinstance(source, exp.Table) else ""
        raise NotUnderstoodError(f"reading from `{source.sql('duckdb')[:60]}`{hint}")

    def _note_player_key(self, source: exp.Expr, terms: list[Comparison]) -> None:
        if isinstance(source, exp.Table) and source.db:
            keys = [term.their_column for term in terms if term.ours is Role.PLAYER and term.operator == "="]
            self.player_keys.append((source, keys[0] if keys and not source.alias_column_names else None))


def _comparisons(scope: Scope, condition: exp.Expr | None, alias: str) -> Iterator[Comparison]:
    """The terms that must all hold, and that compare something of ours with a bare column of `alias`."""
    if condition is None:
        return
    condition = condition.unnest()
    if isinstance(condition, exp.And):
        yield from _comparisons(scope, condition.this, alias)
        yield from _comparisons(scope, condition.expression, alias)
    elif isinstance(condition, exp.Between) and not condition.args.get("symmetric"):
        yield from _comparisons(scope, condition.this <= condition.args["high"], alias)
    elif type(condition) in _OPERATORS:
        forwards, backwards = _OPERATORS[type(condition)]
        left, right = condition.this.unnest(), condition.expression.unnest()

        def is_theirs(node: exp.Expr) -> bool:
            if not isinstance(node, exp.Column):
                return False
            return node.table.lower() == alias if node.table else node.name.lower() in scope.sources[alias].columns

        for ours, operator, theirs in ((left, forwards, right), (right, backwards, left)):
            if is_theirs(theirs) and not any(map(is_theirs, ours.find_all(exp.Column))):
                # A term of WHERE may name a table that is joined later, and then proves nothing here.
                with suppress(NotUnderstoodError):
                    our_role, their_role = scope.value_of(ours).role, scope.value_of(theirs).role
                    yield Comparison(our_role, operator, their_role, theirs.name.lower())


def _equalities(scope: Scope, names: list[str], alias: str) -> exp.Expr:
    owners = [next(owner for owner, source in scope.sources.items() if name in source.columns) for name in names]
    return exp.and_(
        *(exp.column(name, owner).eq(exp.column(name, alias)) for name, owner in zip(names, owners, strict=True))
    )


def _projected(scope: Scope, projection: exp.Expr) -> Iterator[tuple[str, Value]]:
    star = projection.this if isinstance(projection, exp.Column) else projection
    if not isinstance(star, exp.Star):
        name = projection.alias_or_name if isinstance(projection, exp.Alias | exp.Column) else projection.sql()
        yield name.lower(), scope.value_of(projection)
        return
    if any(clause for name, clause in star.args.items() if name not in ("except_", "replace")):
        raise NotUnderstoodError(f"`{projection.sql('duckdb')}`")
    skipped = {(column.table.lower(), column.name.lower()) for column in star.args.get("except_") or ()}
    replaced = {item.alias.lower(): item for item in star.args.get("replace") or ()}
    table = projection.table.lower() if isinstance(projection, exp.Column) else ""
    if table and table not in scope.sources:
        raise NotUnderstoodError(f"`{projection.sql('duckdb')}`")
    for alias, source in scope.sources.items():
        for name, value in source.columns.items() if table in ("", alias) else ():
            if not skipped & {("", name), (alias, name)}:
                yield name, scope.value_of(replaced[name]) if name in replaced else value
                if name in scope.merged:
                    skipped.add(("", name))


def _regrouped(scope: Scope, select: exp.Select, relation: Relation) -> Relation:
    """Apply the clauses that let one row depend on others."""
    group, distinct = select.args.get("group"), select.args.get("distinct")
    if group and group.find(exp.Rollup, exp.Cube, exp.GroupingSets):
        raise NotUnderstoodError("grouping sets")
    selected = list(relation.columns.values())

    def keys_of(clause: exp.Expr) -> list[Value]:
        return [selected[int(key.name) - 1] if key.is_int else scope.value_of(key) for key in clause.expressions]

    groupings = []
    if group or any(map(_aggregates, select.expressions)):
        groupings.append(keys_of(group) if group and not group.args.get("all") else selected)
    order = [scope.value_of(select.args["order"])] if select.args.get("order") else []
    if distinct:
        groupings.append(keys_of(distinct.args["on"]) if distinct.args.get("on") else selected)
    if select.args.get("limit") or select.args.get("offset"):
        groupings.append([])
    for keys in groupings:
        if reason := aggregate_fault(scope.kind, {key.role for key in keys}):
            return relation.at_fault(scope.model, reason)
        relation = replace(relation, rows=combine([relation.rows, *order, *([] if keys is selected else keys)]))
    return relation


def _aggregates(projection: exp.Expr) -> bool:
    nodes = projection.walk(prune=lambda node: isinstance(node, exp.Window | exp.Query))
    return any(
        isinstance(node, exp.AggFunc) or (isinstance(node, exp.Anonymous) and node.name.lower() in _OTHER_AGGREGATES)
        for node in nodes
    )


def _union(first: Relation, second: Relation, union: exp.Expr) -> Relation:
    if first.kind is not second.kind or (union.args.get("by_name") and list(first.columns) != list(second.columns)):
        raise NotUnderstoodError("a union of unlike queries")
    pairs = zip(first.columns.items(), second.columns.values(), strict=True)
    columns = {name: either([value, other]) for (name, value), other in pairs}
    return Relation(first.kind, columns, combine([first.rows, second.rows]))


def _renamed(relation: Relation, source: exp.Expr) -> Relation:
    names = [name.lower() for name in source.alias_column_names]
    names += list(relation.columns)[len(names) :]
    return replace(relation, columns=dict(zip(names, relation.columns.values(), strict=True)))


def _also(value: Value, other: Value) -> Value:
    return replace(combine([value, other]), role=value.role, path=value.path)
