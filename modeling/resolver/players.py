"""From written names to players, with the user's corrections."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import date
from functools import cache

import numpy as np
from numpy.typing import NDArray

from courtcast.modeling.resolver.names import Fit, Name, fit
from courtcast.modeling.resolver.namesakes import MARGIN, TOP, Candidate, Occasion, choose, usual_tier
from courtcast.modeling.resolver.readings import Reading, did_you_mean, in_doubt, no_name
from courtcast.modeling.resolver.roster import Player, Roster
from courtcast.modeling.resolver.words import words_of

NEW = "new"
_LOOSEST_NAME = 3.5
_DECLARED_NEW = re.compile(r"(?i)new\s*:\s*(.*)", re.DOTALL)
_PLACEHOLDER = re.compile(r"(?i)(bye|tb[acd]|qualifier|lucky loser|(winner|loser) of .*)[ \d]*")
_PAIR = re.compile(r"\w\.?\s*[/&+]\s*\w|\w and \w")

# The spells of play of each of these players, as `usual_tier` takes them.
Activity = Callable[[Collection[str]], Mapping[str, NDArray]]


def alias_key(text: str) -> str:
    return " ".join(sorted(words_of(text)))


class PlayerResolver:
    """`aliases` leads from an `alias_key` to a player's id, or to `NEW`."""

    def __init__(self, roster: Roster, activity: Activity, aliases: Mapping[str, str]) -> None:
        self.roster = roster
        self._fetch_activity, self._aliases = activity, aliases
        self._activity: dict[str, NDArray] = {}
        self._prepared: set[str] = set()
        self._settled = cache(self._settle)
        self._on_tour = cache(self._weigh)

    def prepare(self, texts: Iterable[str]) -> None:
        """Look up in one go the careers that these names will need."""
        self._prepared.update(texts := set(texts))
        unsettled = [text for text in texts if not self._settled(text)]
        if unsettled:
            self.roster.prepare(unsettled)
        self._load([player for fits in map(self.fits, unsettled) if _is_contested(fits) for player in fits])

    def usual_tier(self, players: Sequence[Player], day: date) -> int:
        """Where these players have mostly played lately."""
        if any(player.player_id not in self._activity for player in players):
            # One query is as slow for a whole card's players as for two.
            self._load([*players, *(player for text in self._prepared for player in self.fits(text))])
        return usual_tier(np.concatenate([self._activity[player.player_id] for player in players]), day)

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
        return did_you_mean(text, [reading.player]) if reading.player and fitted and fitted.may_be_a_slip else reading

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
        if others and costs[others[0]] - costs[best] < MARGIN:
            readings = [
                in_doubt(text, [ours.player, theirs.player]) if ours.player and theirs.player else ours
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
                Reading(declared[1], is_declared_new=True) if words_of(declared[1]) else no_name(text, "is not a name")
            )
        meant = self._aliases.get(alias_key(text)) if self._aliases else None
        if player := self.roster.with_id(meant or text):
            return Reading(player.name, player, cost=0)
        if meant == NEW:
            known = [player for player, fitted in self.roster.candidates(text).items() if fitted.is_exact]
            return None if known else Reading(text, is_declared_new=True)
        if _PLACEHOLDER.fullmatch(text):
            return no_name(text, "stands for a player who is not known yet")
        if _PAIR.search(re.sub(r"\(.*?\)|\[.*?\]", "", text)):
            return no_name(text, "is a doubles pair")
        return None if Name.of(text).words else no_name(text, "is not a name")

    def _weigh(self, text: str, day: date, tour: str, tier: int) -> Reading:
        if (settled := self._settled(text)) and (settled.player is None or settled.player.tour == tour):
            return settled
        fits = self.fits(text)
        self.prepare([text])
        occasion = Occasion(day, min(day, self.roster.last_days.get(tour, day)), tier)
        spells = self._activity if _is_contested(fits) else {}
        candidates = [
            Candidate.of(player, fitted, spells.get(player.player_id), occasion)
            for player, fitted in fits.items()
            # Whole families join a club.
            if player.tour == tour and not (tour == "other" and fitted.may_be_a_relative)
        ]
        reading = choose(text, candidates)
        if not (reading.player or reading.is_in_doubt) and any(fitted.is_exact for fitted in fits.values()):
            return Reading(text, fault=f'"{text}" is not on the {tour} tour')
        return reading


def _is_contested(fits: Mapping[Player, Fit]) -> bool:
    """Otherwise it matters little how much each has played, which takes a query to learn."""
    return len(fits) > 1 and sum(not fitted.is_guess for fitted in fits.values()) != 1
