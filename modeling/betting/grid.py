"""Every combination of several choices, as strategies."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from courtcast.modeling.betting.strategy import Strategy
from courtcast.modeling.errors import ModelingError


@dataclass(frozen=True)
class Grid:
    """Each model bets alone. Each number in `agreeing` adds an ensemble of them all."""

    models: Sequence[str]
    has_baseline: bool = False
    agreeing: Sequence[int] = ()
    sides: Sequence[str] = ("either",)
    bookmakers: Sequence[str] = ("average",)
    stakings: Sequence[str] = ("flat",)
    min_edges: Sequence[float] = (0.01,)

    def strategies(self, **shared_rules: Any) -> list[Strategy]:
        if self.agreeing and len(self.models) < 2:
            raise ModelingError("An ensemble needs at least two models.")
        signals: list[tuple[tuple[str, ...], int]] = [((), 1)] if self.has_baseline else []
        signals += [((name,), 1) for name in self.models] + [(tuple(self.models), count) for count in self.agreeing]
        found = [
            Strategy(models, agreeing, backed, bookmaker=bookmaker, staking=staking, min_edge=edge, **shared_rules)
            for bookmaker, side, (models, agreeing), staking, edge in product(
                self.bookmakers, self.sides, signals, self.stakings, self.min_edges
            )
            # The baseline has no forecast: it cannot choose a side, find an edge or weigh a variance.
            if models or (staking != "variance" and edge == self.min_edges[0])
            for backed in (("favourite", "longshot") if side == "either" and not models else (side,))
        ]
        if not found:
            raise ModelingError("The baseline has no forecast, so it cannot stake by variance.")
        return list(dict.fromkeys(found))
