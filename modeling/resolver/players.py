"""Which of the players whom a name fits is meant, by who was playing then and at what level."""

import math
import re
import shlex
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

import numpy as np
from numpy.typing import NDArray

from courtcast.modeling.resolver.names import Fit, Name, fit
from courtcast.modeling.resolver.roster import AWAY_DAYS, Player, Roster
from courtcast.modeling.resolver.words import words_of

NEW = "new"
TOP, CHALLENGER, ITF = range(3)
# How much a match at each tier says that a player will be on a card of the row's tier.
_AFFINITY = np.array([[1, 0.15, 0.01], [0.3, 1, 0.15], [0.01, 0.3, 1]])
_FADING_DAYS, _EARLY_DAYS = 180, 60
# A player is taken for the one meant only if ten times as likely as any other.
_MARGIN = math.log(10)
_WELL_KNOWN_MATCHES, _REMEMBERED_MATCHES = 300, 50
_NOBODY, _LOOSEST_NAME = 14.0, 3.5
_CLEARLY_CLOSER = 1.15
_SUGGESTIONS = 4
_DECLARED_NEW = re.compile(r"(?i)new\s*:\s*(.*)", re.DOTALL)
_PLACEHOLDER = re.compile(r"(?i)(bye|tb[acd]|qualifier|lucky loser|(winner|loser) of .*)[ \d]*")
_PAIR = re.compile(r"\w\.?\s*[/&+]\s*\w|\w and \w")

# For each of these players, a row for each spell of play: its day's ordinal, its tier, and the number of matches.
Activity = Callable[[Collection[str]], Mapping[str, NDArray]]


@dataclass(frozen=True)
class Reading:
    """A known player, a newcomer (no `player`, no `fault`), or a fault. `is_loose` asks that the user be told."""

    name: str
    player: Player | None = None
    fault: str | None = None
    options: tuple[Player, ...] = ()
    is_declared_new: bool = False
    is_loose: bool = False
    is_in_doubt: bool = False
    is_nobody_s_name: bool = False
    cost: float = _NOBODY

    @property
    def lookup(self) -> str:
        """The text that means this reading and no other."""
        return self.player.player_id if self.player else f"new: {self.name}"


def tier_of(level: str | None, is_qualifying: bool = False) -> int:
    return ITF if level == "itf" else CHALLENGER if level == "challenger" or is_qualifying else TOP


def alias_key(text: str) -> str:
    return " ".join(sorted(words_of(text)))


class PlayerResolver:
    """`aliases` leads from an `alias_key` to a player's id, or to `NEW`."""

    def __init__(self, roster: Roster, activity: Activity, aliases: Mapping[str, str]) -> None:
        self.roster = roster
        self._fetch_activity, self._aliases = activity, aliases
        self._activity: dict[str, NDArray] = {}
        self._settled = cache(self._settle)
        self._on_tour = cache(self._weigh)

    def prepare(self, texts: Iterable[str]) -> None:
        """Look up in one go the careers that these names will need."""
        unsettled = [text for text in set(texts) if not self._settled(text)]
        if unsettled:
            self.roster.prepare(unsettled)
        self._load([player for fits in map(self.fits, unsettled) if _is_contested(fits) for player in fits])

    def usual_tier(self, players: Sequence[Player], day: date) -> int:
        """Where these players have mostly played lately."""
        self._load(players)
        spells = np.concatenate([self._activity[player.player_id] for player in players])
        days, tiers, counts = spells[spells[:, 0] <= day.toordinal()].T
        return int(np.bincount(tiers, counts * np.exp((days - days.max(initial=0)) / _FADING_DAYS), 3).argmax())

    def fits(self, text: str) -> Mapping[Player, Fit]:
        if settled := self._settled(text):
            return {settled.player: Fit(0, is_exact=True)} if settled.player else {}
        return self.roster.candidates(text)

    def may_be_a_player(self, text: str) -> bool:
        settled = self._settled(text)
        return not settled.fault if settled else any(fitted.cost < _LOOSEST_NAME for fitted in self.fits(text).values())

    def unless_a_slip(self, text: str, reading: Reading) -> Reading:
        """For a name that will be kept for good."""
        fitted = self.fits(text).get(reading.player) if reading.player else None
        return _did_you_mean(text, [reading.player]) if reading.player and fitted and fitted.may_be_a_slip else reading

    def could_be(self, text: str, name: str) -> bool:
        """For a name that the roster may not have yet."""
        declared = _DECLARED_NEW.fullmatch(text)
        fitted = fit(Name.of(declared[1] if declared else text), Name.of(name), self.roster.usage)
        return fitted is not None and not fitted.is_guess

    def read(
        self, texts: Sequence[str], day: date, tour: str | None = None, tier: int = TOP
    ) -> tuple[str | None, list[Reading]]:
        """The tour, and a reading of each name. They are of one match or draw, so each tells the others' tour."""
        # A week changes little, and saves most of the work on a long list.
        day = date.fromordinal(day.toordinal() // 7 * 7 + 6)
        tours = [tour] if tour else self.roster.last_days
        by_tour = {name: [self._on_tour(text, day, name, tier) for text in texts] for name in tours}
        costs = {name: sum(reading.cost for reading in readings) for name, readings in by_tour.items()}
        best, *others = sorted(costs, key=costs.__getitem__)
        readings = by_tour[best]
        if not (tour or any(reading.player or reading.options for reading in readings)):
            return None, readings
        if others and costs[others[0]] - costs[best] < _MARGIN:
            readings = [
                _doubt(text, [ours.player, theirs.player]) if ours.player and theirs.player else ours
                for text, ours, theirs in zip(texts, readings, by_tour[others[0]], strict=True)
            ]
        return best, readings

    def _load(self, players: Iterable[Player]) -> None:
        if wanted := {player.player_id for player in players} - self._activity.keys():
            self._activity |= dict.fromkeys(wanted, np.empty((0, 3), int)) | dict(self._fetch_activity(wanted))

    def _settle(self, text: str) -> Reading | None:
        """What needs no search."""
        if declared := _DECLARED_NEW.fullmatch(text):
            return (
                Reading(declared[1], is_declared_new=True) if words_of(declared[1]) else _no_name(text, "is not a name")
            )
        meant = self._aliases.get(alias_key(text)) if self._aliases else None
        if player := self.roster.with_id(meant or text):
            return Reading(player.name, player, cost=0)
        if meant == NEW:
            known = [player for player, fitted in self.roster.candidates(text).items() if fitted.is_exact]
            return None if known else Reading(text, is_declared_new=True)
        if _PLACEHOLDER.fullmatch(text):
            return _no_name(text, "stands for a player who is not known yet")
        if _PAIR.search(re.sub(r"\(.*?\)|\[.*?\]", "", text)):
            return _no_name(text, "is a doubles pair")
        return None if Name.of(text).words else _no_name(text, "is not a name")

    def _weigh(self, text: str, day: date, tour: str, tier: int) -> Reading:
        if (settled := self._settled(text)) and (settled.player is None or settled.player.tour == tour):
            return settled
        fits = self.fits(text)
        # Nobody has been away for the time since the files end.
        seen_until = min(day, self.roster.last_days.get(tour, day))

        def is_active(player: Player) -> bool:
            return (player.first_date - day).days <= _EARLY_DAYS and (seen_until - player.last_date).days <= AWAY_DAYS

        # Whole families join a club.
        here = {
            player: fitted
            for player, fitted in fits.items()
            if player.tour == tour and not (tour == "other" and fitted.may_be_a_relative)
        }
        likely = [
            player
            for player, fitted in here.items()
            if fitted.is_exact
            or is_active(player)
            or (player.match_count >= _WELL_KNOWN_MATCHES and not fitted.is_longer)
        ]
        self.prepare([text])
        costs = {
            player: fitted.cost - math.log(self._presence(player, seen_until, day, tier, _is_contested(fits)))
            for player, fitted in here.items()
        }
        ranked = sorted(likely or here, key=lambda player: (costs[player], player.player_id))
        if not (sure := [player for player in ranked if likely and not here[player].is_guess]):
            return _without_a_fit(text, ranked, bool(likely), fits, tour)
        # A full name stands, unless it is that of someone obscure and long gone.
        exact = [
            player
            for player in sure
            if here[player].is_exact and (is_active(player) or player.match_count >= _REMEMBERED_MATCHES)
        ]
        best = (exact or sure)[0]

        def is_rival(player: Player) -> bool:
            looser_by = here[player].cost - here[best].cost
            if player not in sure:
                return not (here[best].is_exact or is_active(best)) and costs[player] < costs[best] + _MARGIN
            if looser_by < -_CLEARLY_CLOSER and is_active(player):
                return True
            if player in exact and is_active(player):
                return costs[player] < costs[best] + 2 * _MARGIN
            is_outspelt = exact and not here[player].is_exact
            handicap = (4 if is_active(best) else 2) * _MARGIN if is_outspelt else max(looser_by, 0)
            return costs[player] + handicap < costs[best] + _MARGIN

        cost = min(costs[best], _NOBODY - 1)
        if rivals := [player for player in ranked if player != best and is_rival(player)]:
            return replace(_doubt(text, sorted([best, *rivals], key=costs.__getitem__)), cost=cost)
        has_namesake = any(
            player != best and is_active(player) and (here[player].cost < 1 or costs[player] < costs[best])
            for player in sure
        )
        return Reading(
            best.name, best, is_loose=here[best].cost >= 1 or has_namesake, cost=cost - 5 * here[best].is_exact
        )

    def _presence(self, player: Player, seen_until: date, day: date, tier: int, is_contested: bool) -> float:
        """About how many matches of this tier the player has had lately. A long career counts for a little."""
        years_away = max((seen_until - player.last_date).days, (player.first_date - day).days, 0) / 365
        remembered = (player.match_count + 1) * 1e-4 * math.exp(-years_away / 3)
        if not is_contested:
            return remembered + 5 * math.exp(-years_away)
        spells = self._activity[player.player_id]
        days, tiers, counts = spells[spells[:, 0] <= day.toordinal() + 30].T
        ages = np.maximum(seen_until.toordinal() - days, 0)
        return remembered + float(counts * _AFFINITY[tier, tiers] @ np.exp(-ages / _FADING_DAYS))


def nobody_called(name: str) -> str:
    return f'nobody is called "{name}". For a debutant, write "new: {name}"'


def _is_contested(fits: Mapping[Player, Fit]) -> bool:
    """Otherwise it matters little how much each has played, which takes a query to learn."""
    return len(fits) > 1 and sum(not fitted.is_guess for fitted in fits.values()) != 1


def _without_a_fit(
    text: str, ranked: Sequence[Player], are_likely: bool, fits: Mapping[Player, Fit], tour: str
) -> Reading:
    is_full_name = len(Name.of(text).whole_words) > 1
    if any(fitted.is_exact for fitted in fits.values()):
        return Reading(text, fault=f'"{text}" is not on the {tour} tour')
    if options := tuple(ranked[:_SUGGESTIONS] if are_likely or not is_full_name else ()):
        return replace(_did_you_mean(text, options), cost=_NOBODY - 3 * are_likely)
    return Reading(text, fault=None if len(Name.of(text).words) > 1 else nobody_called(text))


def _did_you_mean(text: str, options: Sequence[Player]) -> Reading:
    remembering = f"courtcast alias {shlex.quote(text)} {shlex.quote(options[0].player_id)}"
    fault = (
        f'nobody is called "{text}". Did you mean {" or ".join(map(str, options))}? '
        f'To remember it, run `{remembering}`. For a debutant, write "new: {text}"'
    )
    return Reading(text, fault=fault, options=tuple(options))


def _no_name(text: str, reason: str) -> Reading:
    return Reading(text, fault=f'"{text}" {reason}', is_nobody_s_name=True)


def _doubt(text: str, players: Sequence[Player]) -> Reading:
    options = tuple(players[:_SUGGESTIONS])
    fault = f'"{text}" could be {" or ".join(map(str, options))}: give the full name or the id'
    return Reading(text, fault=fault, options=options, is_in_doubt=True)
