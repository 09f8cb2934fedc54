"""What an event's title says: its name, and perhaps its tour and level."""

import csv
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from courtcast.modeling.resolver.words import words_of

_TOURS = {
    "atp": r"\b(atp|mens?|gentlemens?|m(15|25))\b",
    "wta": r"\b(wta|womens?|ladies|w(15|25|35|40|50|60|75|80|100))\b",
}
_LEVELS = {
    "itf": r"\b(itf|futures|[mw](15|25|35|40|50|60|75|80|100)|juniors?|boys|girls)\b",
    "challenger": r"\b(challenger|ch|(wta|atp) ?(50|75|100|125|175)k?|125k?)\b",
    "masters": r"\b(masters(?! cup)|(wta|atp)? ?1000)\b",
    "tour": r"\b(wta|atp)? ?(250|500)\b",
}
_TEAM_EVENT = re.compile(r"\b(davis|fed|bjk|billie jean king) cup\b")
_YEAR = r"\b(19|20)\d\d\b"
_LABELS = re.compile("|".join([*_LEVELS.values(), *_TOURS.values(), _YEAR, r"\b(presented|powered) by .*"]))
_SAYS_NOTHING = re.compile(
    r"\b(tennis|singles|the|open|championships?|chps|international|tournament|grand slam|main draw|qualif\w*|tms|s)\b"
)


@dataclass(frozen=True)
class Title:
    """`phrase` lacks the tour, level and year. `words` are those of it that tell one event from another."""

    text: str
    phrase: str
    words: tuple[str, ...]
    tour: str | None
    level: str | None

    @property
    def key(self) -> str:
        return "".join(self.words)

    def contains(self, other: "Title") -> bool:
        return len(other.phrase) > 3 and f" {other.phrase} " in f" {self.phrase} "


@lru_cache(maxsize=100_000)
def title_of(written: str) -> Title:
    """
    >>> title_of("tennis_atp_french_open").words, title_of("ITF M15 Monastir").level
    (('french',), 'itf')
    """
    text = " ".join(words_of(written))
    tours = [tour for tour, pattern in _TOURS.items() if re.search(pattern, text)]
    level = next((level for level, pattern in _LEVELS.items() if re.search(pattern, text)), None)
    phrase = " ".join(_LABELS.sub(" ", re.sub(r"\bu s\b", "us", text)).split())
    words = _SAYS_NOTHING.sub(" ", phrase).split() or text.split()
    return Title(
        text, phrase, tuple(words), tours[0] if len(tours) == 1 else None, "team" if _TEAM_EVENT.search(text) else level
    )


def alias_key(written: str) -> str:
    return " ".join(re.sub(_YEAR, " ", title_of(written).text).split())


def well_known_places(title: Title) -> list[tuple[str, Title]]:
    """The tour, or '' for both, and the sources' name of each well-known event that goes by this title."""
    return [
        (tour, place)
        for tour, place, alias in _well_known()
        if alias.key == title.key or (" " in alias.phrase and title.contains(alias))
    ]


@cache
def _well_known() -> list[tuple[str, Title, Title]]:
    with Path(__file__).with_name("event_aliases.csv").open(encoding="utf-8") as file:
        return [
            (row["tour"], title_of(place), title_of(alias))
            for row in csv.DictReader(file)
            for place in row["places"].split("|")
            for alias in row["also_called"].split("|")
        ]
