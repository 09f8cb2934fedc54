"""Which of the players whom a name fits is meant, by who was playing then and at what level."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from courtcast.modeling.resolver.names import Fit, Name
from courtcast.modeling.resolver.readings import NOBODY, Reading, did_you_mean, in_doubt, nobody_called
from courtcast.modeling.resolver.roster import AWAY_DAYS, Player

TOP, CHALLENGER, ITF = range(3)
# A player is taken for the one meant only if ten times as likely as any other.
MARGIN = math.log(10)
# How much a match at each tier says that a player will be on a card of the row's tier.
_AFFINITY = np.array([[1, 0.15, 0.01], [0.3, 1, 0.15], [0.01, 0.3, 1]])
_FADING_DAYS, _EARLY_DAYS = 180, 60
_WELL_KNOWN_MATCHES, _REMEMBERED_MATCHES = 300, 50
# As much as a word left out.
_CLEARLY_CLOSER = 1.0


def tier_of(level: str | None, is_qualifying: bool = False) -> int:
    return ITF if level == "itf" else CHALLENGER if level == "challenger" or is_qualifying else TOP


def usual_tier(spells: NDArray, day: date) -> int:
    """`spells` has a row for each spell of play: its day's ordinal, its tier, and the number of matches."""
    days, tiers, counts = spells[spells[:, 0] <= day.toordinal()].T
    return int(np.bincount(tiers, counts * np.exp((days - days.max(initial=0)) / _FADING_DAYS), 3).argmax())


@dataclass(frozen=True)
class Occasion:
    """Nobody has been away for the time since the files end, so absence is counted only up to `seen_until`."""

    day: date
    seen_until: date
    tier: int


@dataclass(frozen=True)
class Candidate:
    """`cost` is that of the fit, less the logarithm of how much the player has played lately."""

    player: Player
    fit: Fit
    is_active: bool
    cost: float

    @classmethod
    def of(cls, player: Player, fit: Fit, spells: NDArray | None, occasion: Occasion) -> "Candidate":
        """Without `spells`, the span of the career stands in for them."""
        until_debut, since_last = (player.first_date - occasion.day).days, (occasion.seen_until - player.last_date).days
        years_away = max(until_debut, since_last, 0) / 365
        if spells is None:
            lately = 5 * math.exp(-years_away)
        else:
            days, tiers, counts = spells[spells[:, 0] <= occasion.day.toordinal() + 30].T
            ages = np.maximum(occasion.seen_until.toordinal() - days, 0)
            lately = float(counts * _AFFINITY[occasion.tier, tiers] @ np.exp(-ages / _FADING_DAYS))
        remembered = (player.match_count + 1) * 1e-4 * math.exp(-years_away / 3)
        is_active = until_debut <= _EARLY_DAYS and since_last <= AWAY_DAYS
        return cls(player, fit, is_active, fit.cost - math.log(lately + remembered))

    @property
    def is_likely(self) -> bool:
        """Only a famous player is still meant by a part of the name years after the last match."""
        is_famous = self.player.match_count >= _WELL_KNOWN_MATCHES
        return self.fit.is_exact or self.is_active or (is_famous and not self.fit.is_longer)

    @property
    def stands(self) -> bool:
        """A full name does, unless it is that of someone obscure and long gone."""
        return self.fit.is_exact and (self.is_active or self.player.match_count >= _REMEMBERED_MATCHES)

    def rivals(self, best: "Candidate") -> bool:
        lead, looser_by = self.cost - best.cost, self.fit.cost - best.fit.cost
        if self.fit.is_guess:
            return not (best.fit.is_exact or best.is_active) and lead < MARGIN
        if self.is_active and looser_by < -_CLEARLY_CLOSER:
            return True
        if self.is_active and self.fit.is_exact:
            return lead < 2 * MARGIN
        if best.stands and not self.fit.is_exact:
            return lead < (-3 if best.is_active else -1) * MARGIN
        return lead + max(looser_by, 0) < MARGIN


def choose(text: str, candidates: Sequence[Candidate]) -> Reading:
    """Among the candidates of one tour."""
    ranked = sorted(candidates, key=lambda one: (one.cost, one.player.player_id))
    likely = [one for one in ranked if one.is_likely]
    # Whoever accounts for every word comes before those who do not.
    if any(one.is_active and not (one.fit.is_guess or one.fit.is_longer) for one in likely):
        likely = [one for one in likely if not one.fit.is_longer]
    sure = [one for one in likely if not one.fit.is_guess]
    if not sure:
        name = Name.of(text)
        if options := likely or (ranked if len(name.whole_words) == 1 else []):
            return did_you_mean(text, [one.player for one in options], NOBODY - 3 * bool(likely))
        return Reading(text, fault=None if len(name.words) > 1 else nobody_called(text))
    best = next((one for one in sure if one.stands), sure[0])
    cost = min(best.cost, NOBODY - 1)
    if any(one.rivals(best) for one in likely if one is not best):
        return in_doubt(text, [one.player for one in likely if one is best or one.rivals(best)], cost)
    has_namesake = any(one.is_active and (one.fit.cost < 1 or one.cost < best.cost) for one in sure if one is not best)
    is_loose = (best.fit.cost >= 1 and text != best.player.name) or has_namesake
    return Reading(best.player.name, best.player, is_loose=is_loose, cost=cost - 5 * best.fit.is_exact)
