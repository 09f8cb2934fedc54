"""What the leak check knows about a relation and its values."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto

# Tags of core columns: what a match reveals, and what was filled in later for players who became good.
OUTCOME, HINDSIGHT = "outcome", "hindsight"
# The tag of whatever is read from a table of the user's.
OUTSIDE = "outside"


class Kind(Enum):
    SPINE = auto()  # Rows of a match to be forecast, with only what was known before it.
    HISTORY = auto()  # Rows that were wholly known at their own `known_order`.
    OF_MATCH = auto()  # Facts about a match, such as its statistics, that carry no time.
    LOOKUP = auto()  # Players and events.
    CONSTANT = auto()  # Rows written in the SQL.
    PAST = auto()  # In a subquery: history already limited to what came before the outer row.


class Role(Enum):
    """A value that the check can reason with. Any computation but the few it knows removes the role."""

    MATCH = auto()  # The row's match id.
    KNOWN = auto()  # The row's `known_order`.
    PLAYED = auto()  # The match's `played_order`.
    EARLIEST = auto()  # The match's `earliest_order`.
    BEFORE_KNOWN = auto()  # A fixed time before those.
    BEFORE_PLAYED = auto()
    BEFORE_EARLIEST = auto()
    PLAYER = auto()  # One of the match's two players.
    KEY = auto()  # The id of a lookup's row.


@dataclass(frozen=True)
class Fault:
    """`path` runs from the column where the fault was found towards the feature."""

    model: str
    reason: str
    path: tuple[str, ...] = ()


@dataclass(frozen=True)
class Value:
    """`path` is one chain of columns that led here, from an outcome if there is one."""

    role: Role | None = None
    fault: Fault | None = None
    tags: frozenset[str] = frozenset()
    path: tuple[str, ...] = ()
    sources: frozenset[str] = frozenset()
    models: frozenset[str] = frozenset()

    def at_fault(self, model: str, reason: str) -> "Value":
        return replace(self, role=None, fault=self.fault or Fault(model, reason, self.path))

    def through(self, model: str, column: str) -> "Value":
        """The value as a column of a model."""
        step = (f"{model}.{column}",)
        fault = self.fault and replace(self.fault, path=self.fault.path + step)
        return replace(self, fault=fault, path=self.path + step, models=self.models | {model})


def combine(values: Iterable[Value]) -> Value:
    """What is known of anything computed from the values."""
    parts = sorted(values, key=lambda part: (OUTCOME not in part.tags, not part.tags))
    return Value(
        fault=next((part.fault for part in parts if part.fault), None),
        tags=frozenset().union(*(part.tags for part in parts)),
        path=next((part.path for part in parts if part.path), ()),
        sources=frozenset().union(*(part.sources for part in parts)),
        models=frozenset().union(*(part.models for part in parts)),
    )


def either(values: Iterable[Value]) -> Value:
    """One of the values: it keeps a role that all of them have."""
    parts = list(values)
    roles = {part.role for part in parts}
    return replace(combine(parts), role=roles.pop() if len(roles) == 1 else None)


@dataclass(frozen=True)
class Relation:
    """`rows` is what decides which rows exist: a row's mere presence can give a result away."""

    kind: Kind
    columns: Mapping[str, Value]
    rows: Value = field(default_factory=Value)

    @property
    def reads_outside(self) -> bool:
        return any(OUTSIDE in value.tags for value in (*self.columns.values(), self.rows))

    def at_fault(self, model: str, reason: str) -> "Relation":
        columns = {name: value.at_fault(model, reason) for name, value in self.columns.items()}
        return Relation(self.kind, columns, self.rows.at_fault(model, reason))

    def keeping_roles(self, *roles: Role) -> "Relation":
        columns = {
            name: value if value.role in roles else replace(value, role=None) for name, value in self.columns.items()
        }
        return replace(self, columns=columns)


class NotUnderstoodError(Exception):
    """SQL that the check cannot follow, and therefore refuses."""
