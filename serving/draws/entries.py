"""One line of a draw, as people type or paste it."""

import re
from dataclasses import dataclass
from enum import Enum
from unicodedata import normalize

from courtcast.warehouse.sources.headers import PADDING

_TAGS = ("Q", "LL", "WC", "PR", "SE", "ALT")
_BRACKETED = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_LEADING_NUMBERS = re.compile(r"^(?:\d{1,3}(?:[.):]|(?=[\s,]))[\s,]*)+")
_TRAILING_NUMBERS = re.compile(r"(?:[\s,]+\d{1,3})+$")
# Without brackets, "Q Zheng" and "Lin ZHU" are names, so a tag or a country must leave two words behind.
_BARE_TAG = re.compile(rf"({'|'.join(_TAGS)})[\s,]+(\S+\s+\S.*)")
_BARE_COUNTRY = re.compile(r"(\S+\s+\S.*?)[\s,]+[A-Z]{3}")
_QUALIFIER = re.compile(r"(?i)(?:(?:q|qual\.?|qualifier|ll|lucky loser|tb[acd])(?: ?/ ?| or )?){1,2} ?\d*")
_LONGEST_LINE = 200


class Kind(Enum):
    PLAYER = "player"
    QUALIFIER = "qualifier"
    BYE = "bye"


@dataclass(frozen=True)
class Entry:
    """`tag` is how the player got in, such as WC. `wins` counts matches won so far, which a bye is not."""

    line: int
    kind: Kind
    name: str
    tag: str | None = None
    wins: int = 0


def parse_entry(line: int, text: str, wins: int = 0) -> Entry:
    """Line numbers, seeds and countries are dropped.

    >>> parse_entry(1, "12. [WC] Sinner, Jannik (ITA)").name
    'Sinner, Jannik'
    """
    text = re.sub(f'[{PADDING};|"]+', " ", text[:_LONGEST_LINE])
    notes = re.findall(r"[A-Z]+", normalize("NFKC", " ".join(_BRACKETED.findall(text))).upper())
    name = _LEADING_NUMBERS.sub("", " ".join(_BRACKETED.sub(" ", text).split()).strip(", "))
    name = _TRAILING_NUMBERS.sub("", name).strip(",-*• ")
    if name.upper() == "BYE" or (not name and "BYE" in notes):
        return Entry(line, Kind.BYE, "Bye", wins=wins)
    if _QUALIFIER.fullmatch(name or " ".join(notes)):
        return Entry(line, Kind.QUALIFIER, "Qualifier", "Q", wins)
    if tagged := _BARE_TAG.fullmatch(name):
        notes, name = [*notes, tagged[1]], tagged[2]
    if (placed := _BARE_COUNTRY.fullmatch(name)) and not name.isupper():
        name = placed[1]
    return Entry(line, Kind.PLAYER, name or text.strip(), next((note for note in notes if note in _TAGS), None), wins)
