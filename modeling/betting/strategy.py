"""Everything that decides a bet."""

from dataclasses import dataclass
from math import isfinite

from courtcast.modeling.errors import ModelingError

SIDES = ("either", "favourite", "longshot")
FAVOURITES = ("odds", "rank")
STAKINGS = ("flat", "proportional", "fixed-return", "kelly", "variance")
RETIREMENTS = ("void", "first-set", "stand")
PRICES = ("takeable", "quoted")
# `card` is the prices that a live forecast was stored with.
CARD = "card"
QUOTES = ("closing", "opening", CARD)


@dataclass(frozen=True)
class Strategy:
    """With no models it is the baseline, which backs its side in every match as if that could not lose."""

    models: tuple[str, ...] = ()
    # How many of the models must find the edge.
    agreeing: int = 1
    side: str = "either"
    favourite_by: str = "odds"
    bookmaker: str = "average"
    quote: str = "closing"
    prices: str = "takeable"
    # The least expected profit per unit, and the least by which the odds exceed the model's fair odds.
    min_edge: float = 0.01
    min_odds_gap: float = 0.01
    staking: str = "flat"
    bankroll: float = 1000.0
    resets_each_season: bool = True
    # The share of the bankroll that `proportional` stakes, and the most that `kelly` does.
    bankroll_share: float = 0.01
    kelly_fraction: float = 1.0
    retirements: str = "void"

    def __post_init__(self) -> None:
        choices = {"side": SIDES, "favourite_by": FAVOURITES, "staking": STAKINGS, "retirements": RETIREMENTS}
        for field, allowed in (choices | {"prices": PRICES, "quote": QUOTES}).items():
            if getattr(self, field) not in allowed:
                raise ModelingError(f"{getattr(self, field)!r} is no choice of {field}. Use {', '.join(allowed)}.")
        if not 1 <= self.agreeing <= max(len(self.models), 1):
            raise ModelingError(f"{self.agreeing} of {len(self.models)} models cannot agree.")
        if not self.models and (self.side == "either" or self.staking == "variance"):
            raise ModelingError("The baseline backs the favourite or the longshot, and has no variance to stake by.")
        if not all(isfinite(threshold) and threshold >= 0 for threshold in (self.min_edge, self.min_odds_gap)):
            raise ModelingError("An edge threshold must be zero or more.")
        if not (isfinite(self.bankroll) and self.bankroll > 0):
            raise ModelingError("The bankroll must be above zero.")
        if not (0 < self.bankroll_share <= 1 and 0 < self.kelly_fraction <= 1):
            raise ModelingError("The share of the bankroll and the Kelly fraction must be above 0 and at most 1.")

    @property
    def signal(self) -> str:
        """Who picks the bets."""
        if len(self.models) > 1:
            return f"{self.agreeing} of {len(self.models)}"
        return self.models[0] if self.models else "always"
