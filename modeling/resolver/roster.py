"""Every known spelling of every player, searched for those that a written name could mean."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from courtcast.modeling.resolver.names import Fit, Name, Usage, fit
from courtcast.modeling.resolver.word_index import WordIndex
from courtcast.modeling.resolver.words import Likeness, likeness, plain

AWAY_DAYS = 1100
_LAST_CYRILLIC = "\u052f"
# Feeds' longest names have eight words. Longer text is no name, and would be slow to compare.
_MOST_WORDS = 12
_FORMER_NAME, _BY_AN_INITIAL_ALONE = 1.0, 2.0


@dataclass(frozen=True)
class Player:
    player_id: str
    name: str
    tour: str
    first_date: date
    last_date: date
    match_count: int

    def __str__(self) -> str:
        return f"{self.name} ({self.player_id})"


class Roster:
    """`spellings` has the columns of the dbt model `player_names`."""

    def __init__(self, spellings: pa.Table) -> None:
        self._spellings = spellings.combine_chunks()
        self.candidates = cache(self._find_candidates)
        self._as_spelt = cache(lambda text: self._fits(Name.of(text), is_fuzzy=False))
        self.usage = cache(self._count_usage)
        self._rows_like = cache(self._find_rows_like)
        self._known: dict[int, tuple[Player, list[tuple[Name, float | None]]]] = {}

    def with_id(self, text: str) -> Player | None:
        """Any source's id leads to the player."""
        row = self._rows_by_id.get(text.lower()) if "-" in text and " " not in text else None
        return None if row is None else self._read([row])[0][0]

    @cached_property
    def last_days(self) -> dict[str, date]:
        """When each tour's results end. A few stray later rows do not count."""
        ends = self._spellings.group_by("tour").aggregate([("last_date", "list")])
        return {
            tour.as_py(): np.sort(days.values.to_numpy(False))[-min(len(days) // 100, 200) - 1].item()
            for tour, days in zip(ends["tour"], ends["last_date_list"], strict=True)
        }

    def prepare(self, texts: Iterable[str]) -> None:
        """Many words are compared with the roster's far faster together than one by one."""
        names = (Name.of(text) for text in texts if not self._is_plain(text))
        self._index.compare({word for name in names for word in name.whole_words[:_MOST_WORDS]})

    def _find_candidates(self, text: str) -> dict[Player, Fit]:
        # The warehouse folds some scripts otherwise than `Name` does, so such a name is first sought as it is.
        if max(text, default="") > _LAST_CYRILLIC:
            rows = np.flatnonzero(pc.equal(self._spellings["player_name"], text)).tolist()
            if rows:
                return {player: Fit(0, is_exact=True) for player, _ in self._read(rows)}
        return self._as_spelt(text) if self._is_plain(text) else self._fits(Name.of(text), is_fuzzy=True)

    def _is_plain(self, text: str) -> bool:
        """The full name of someone who is still playing needs no search for other spellings."""
        return any(
            fitted.is_exact and (self.last_days[player.tour] - player.last_date).days < AWAY_DAYS
            for player, fitted in self._as_spelt(text).items()
        )

    def _fits(self, typed: Name, is_fuzzy: bool) -> dict[Player, Fit]:
        found: dict[Player, Fit] = {}
        for player, names in self._read(self._shortlist(typed, is_fuzzy)):
            for name, surcharge in names:
                if fitted := fit(typed, name, self.usage):
                    if surcharge is None and not _is_told_by_initials(typed, name, fitted):
                        fitted = Fit(fitted.cost + _BY_AN_INITIAL_ALONE, is_guess=True)
                    elif surcharge:
                        fitted = replace(fitted, cost=fitted.cost + surcharge, is_exact=False)
                    found[player] = min(fitted, found.get(player, fitted), key=lambda one: (one.is_guess, one.cost))
        return found

    def _shortlist(self, typed: Name, is_fuzzy: bool) -> list[int]:
        """The spellings that share two words with the name, or if `is_fuzzy`, one that may be their surname."""
        words, index = typed.whole_words, self._index
        if not 0 < len(words) <= _MOST_WORDS:
            return []
        runs = {"".join(words[at : at + width]) for width in (2, 3, 4) for at in range(len(words) - width + 1)}
        telling = [index.rows_with(runs), *(index.rows_with_halves(word) for word in words)]
        if is_fuzzy:
            alike, surnames = zip(*(self._rows_like(word, word == words[-1]) for word in words), strict=True)
            telling += surnames
        else:
            alike = tuple(index.rows_with([word]) for word in set(words))
        rows, counts = np.unique(np.concatenate(alike), return_counts=True)
        return np.unique(np.concatenate([rows[counts >= (min(len(words), 2) if is_fuzzy else 2)], *telling])).tolist()

    def _find_rows_like(self, word: str, is_last: bool) -> tuple[NDArray, NDArray]:
        """The rows with any word like this one, and those in which it is surely a surname."""
        index = self._index
        similar = index.similar_to(word) | (index.starting_with(word) if is_last and len(word) >= 3 else set())
        kinds = {other: kind for other in similar if (kind := likeness(word, other, True, is_last))}
        same = [other for other, kind in kinds.items() if kind in (Likeness.EQUAL, Likeness.SOUND)]
        endings = [tail for _, tail in index.halves_of(word) if len(tail) >= 5]
        surnames = index.rows_with(same, "last" if self.usage(word).is_given_name else None)
        return np.unique(index.rows_with(kinds)), np.concatenate([surnames, index.rows_with(endings)])

    def _count_usage(self, word: str) -> Usage:
        rows = (self._index.rows_with([word], place) for place in ("first", "last"))
        return Usage(*(int(self._is_own_spelling[some].sum()) for some in rows))

    def _read(self, rows: list[int]) -> list[tuple[Player, list[tuple[Name, float | None]]]]:
        if unread := [row for row in rows if row not in self._known]:
            for row, spelling in zip(unread, self._spellings.take(unread).to_pylist(), strict=True):
                self._known[row] = _player_and_names(spelling)
        return [self._known[row] for row in rows]

    @cached_property
    def _rows_by_id(self) -> dict[str, int]:
        ids = pc.utf8_lower(self._spellings["source_player_id"]).to_numpy().tolist()
        return dict(zip(ids, range(len(ids)), strict=True))

    @cached_property
    def _index(self) -> WordIndex:
        return WordIndex(self._spellings["name_words"])

    @cached_property
    def _is_own_spelling(self) -> NDArray:
        """Each source has a spelling of a well-known player, who must be counted once."""
        return np.asarray(pc.equal(self._spellings["player_id"], self._spellings["source_player_id"]))


def _player_and_names(spelling: dict) -> tuple[Player, list[tuple[Name, float | None]]]:
    """Each name comes with what it adds to a fit's cost, or with None if it has initials for a known name."""
    player = Player(
        *(spelling[key] for key in ("player_id", "player_name", "tour", "first_date", "last_date", "match_count"))
    )
    words = Name.of(" ".join(spelling["name_words"])).words
    if not spelling["is_abbreviated"]:
        number = spelling["full_key"].rpartition(" ")[2]
        return player, [(Name((*words, number) if number.isdigit() and number not in words else words), 0)]
    given = plain(spelling["given"])
    short = [Name((*initials, *words)) for initials in {(f"{given}.",), tuple(f"{letter}." for letter in given)}]
    if spelling["has_only_initials"]:
        return player, [(name, 0) for name in short]
    # "Sanders S." may be all that tells of Storm Hunter's former name, but "Sinner J." makes no Jakob a Jannik.
    usual = Name.of(player.name).words
    both = (*usual[:1], *dict.fromkeys([*words, *usual[1:]]))
    former = [] if set(words) <= set(usual) else [(*usual[:1], *words), *[both] * (len(both) < len(words) + len(usual))]
    return player, [*((Name(name), _FORMER_NAME) for name in former), *((name, None) for name in short)]


def _is_told_by_initials(typed: Name, short: Name, fitted: Fit) -> bool:
    """Written just so; or with two surnames, as "Barrios Vera M.T." tells of a Marcelo who is known as Tomas."""
    surnames = set(short.whole_words)
    has_two_surnames = len([word for word in surnames if len(word) > 3]) > 1 and surnames < set(typed.words)
    return sorted(typed.letters) == sorted(short.letters) or (has_two_surnames and not fitted.is_longer)
