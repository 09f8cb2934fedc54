"""When a join, a window or an aggregate keeps the future out. Each rule returns why it does not, or None."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlglot import exp

from courtcast.lineage.provenance import Kind, Role

DECLARE = "declare your data under [tables] in courtcast.toml"
_READS_AHEAD = (exp.Lead, exp.Ntile, exp.PercentRank, exp.CumeDist)


@dataclass(frozen=True)
class Comparison:
    """A term of a join's condition: `ours` is of the rows so far, `theirs` of the table being joined."""

    ours: Role | None
    operator: str
    theirs: Role | None
    their_column: str


def join_fault(ours: Kind, theirs: Kind, terms: Collection[Comparison], is_outside: bool) -> str | None:
    def has(our_roles: Collection[Role], operators: Collection[str], their_role: Role) -> bool:
        return any(
            term.ours in our_roles and term.operator in operators and term.theirs is their_role for term in terms
        )

    is_same_match = has([Role.MATCH], ["="], Role.MATCH)
    if theirs in (Kind.CONSTANT, Kind.PAST):
        return None
    if theirs is Kind.LOOKUP:
        is_by_id = any(term.operator == "=" and term.theirs is Role.KEY for term in terms)
        return None if is_by_id else "it reads players or events that may appear only later; join them on their id"
    if ours is Kind.SPINE and theirs is Kind.SPINE:
        return None if is_same_match else "it joins the spine to other matches, which may be later ones"
    if ours is Kind.SPINE:
        as_of = f"join it on `{'earliest' if is_outside else 'played'}_order > known_order`"
        if has([Role.EARLIEST], [">"], Role.KNOWN) or has([Role.BEFORE_EARLIEST], [">", ">="], Role.KNOWN):
            return None
        if has([Role.PLAYED], [">"], Role.KNOWN) or has([Role.BEFORE_PLAYED], [">", ">="], Role.KNOWN):
            reason = f"an outside table has real days, and `played_order` may be an estimate that is too late; {as_of}"
            return reason if is_outside else None
        if is_same_match:
            return f"it joins the match's own row, which is known only after the match; {as_of}"
        if has([Role.PLAYED, Role.EARLIEST], [">=", "="], Role.KNOWN):
            return f"its join on time is not strict, so the match sees itself; {as_of}"
        return f"it joins rows that may be the match's own or later ones; {as_of}"
    if ours is Kind.HISTORY and theirs in (Kind.HISTORY, Kind.OF_MATCH):
        if is_same_match or has([Role.KNOWN, Role.BEFORE_KNOWN], [">", ">=", "="], Role.KNOWN):
            return None
        return "it joins a history to rows that may be known later; join on `match_id` or an earlier `known_order`"
    return "its FROM clause must start with the spine, or with a history that is joined to no spine"


def window_fault(
    kind: Kind,
    function: exp.Expr,
    partition: Collection[Role | None],
    ascending_by: Role | None,
    frame: exp.Expr | None,
) -> str | None:
    if kind in (Kind.CONSTANT, Kind.PAST) or Role.MATCH in partition:
        return None
    if kind is not Kind.HISTORY:
        return "its window runs over other matches, later ones among them; put the window on a history"
    if Role.KNOWN in partition:
        return None
    if ahead := function.find(*_READS_AHEAD):
        return f"`{ahead.key}` reads later rows"
    if function.find(exp.Order):
        return "its window function has an order of its own"
    lag = function.find(exp.Lag)
    if lag and (offset := lag.args.get("offset")) and not is_positive(offset):
        return "`lag` with a negative or computed offset can read later rows"
    if ascending_by is not Role.KNOWN:
        return "its window is not ordered by `known_order` ascending, so it reads later rows"
    if frame is not None and not all(_is_not_ahead(frame, end) for end in ("start", "end")):
        return "its window's frame reaches later rows"
    return None


def aggregate_fault(kind: Kind, keys: Collection[Role | None]) -> str | None:
    if kind in (Kind.CONSTANT, Kind.PAST) or Role.MATCH in keys or (kind is Kind.HISTORY and Role.KNOWN in keys):
        return None
    return "it aggregates over the whole history, later matches included; use a running total and an as-of join"


def _is_not_ahead(frame: exp.Expr, end: str) -> bool:
    bound, side = frame.args.get(end), str(frame.args.get(f"{end}_side") or "").upper()
    if bound is None or isinstance(bound, str):
        return side != "FOLLOWING"
    return side == "PRECEDING" and is_positive(bound)


def is_positive(node: exp.Expr) -> bool:
    node = node.unnest()
    if isinstance(node, exp.Mul | exp.Add):
        return is_positive(node.this) and is_positive(node.expression)
    return isinstance(node, exp.Literal) and node.is_int and int(node.name) > 0
