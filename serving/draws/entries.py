"""One line of a draw, as people type or paste it."""

import re
from dataclasses import dataclass
from enum import Enum
from functools import cache
from unicodedata import normalize

from babel import Locale

from courtcast.modeling.resolver.words import words_of
from courtcast.warehouse.sources.headers import PADDING

_TAGS = ("Q", "LL", "WC", "PR", "SE", "ALT", "SR", "JE", "JR", "NG", "ITF")
_BRACKETED = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_FLAGS = re.compile("[\U0001f1e6-\U0001f1ff\U0001f3f4\U000e0020-\U000e007f\u2713\u2714]")
_LEADING_NUMBERS = re.compile(r"^(?:#?\d{1,3}(?:[.):/]|(?=[\s,]))[\s,]*)+")
# A seed, or the games of a match that is over.
_TRAILING_NUMBERS = re.compile(r"(?i)(?:[\s,]+(?:#?\d{1,3}r?|\d+-\d+|w/o|ret\.?))+$")
# Without brackets, "Q Zheng" and "Lin ZHU" are names, so a tag or a country must leave two words behind.
_TAG = "Q|LL|WC|PR|SE|ALT|Alt"
_TAG_BEFORE = re.compile(rf"(?P<tag>{_TAG})[\s,]+(?P<name>\S+\s+\S.*)")
_TAG_AFTER = re.compile(rf"(?P<name>\S+\s+\S.*?)[\s,]+(?P<tag>{_TAG})")
_BARE_CODE = re.compile(r"(\S+\s+\S.*?)[\s,]+[A-Z]{3}")
_QUALIFIER = re.compile(r"(?i)(?:(?:q|qual\.?|qualifier|ll|lucky loser|tb[acd])(?: ?/ ?| or )?){1,2} ?\d*")
_LONGEST_LINE = 200
# As tennis writes them, beside the standard names.
_COUNTRIES = (
    "great britain|chinese taipei|czech republic|turkey|korea|republic of korea|hong kong|united states of america"
    "|usa|bosnia and herzegovina|ivory coast|holland|russian federation|peoples republic of china"
)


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
    """Line numbers, seeds, countries and scores are dropped.

    >>> parse_entry(1, "12. [WC] Sinner, Jannik (ITA)").name
    'Sinner, Jannik'
    """
    text = re.sub(f'[{PADDING};|"]+', " ", _FLAGS.sub(" ", text[:_LONGEST_LINE]))
    notes = re.findall(r"[A-Z]+", normalize("NFKC", " ".join(_BRACKETED.findall(text))).upper())
    name = _LEADING_NUMBERS.sub("", " ".join(_BRACKETED.sub(" ", text).split()).strip(", "))
    name = _TRAILING_NUMBERS.sub("", name).strip(",-*•\u2013\u2014 ")
    if name.upper() == "BYE" or (not name and ("BYE" in notes or re.search("[-\u2013\u2014]$", text.strip()))):
        return Entry(line, Kind.BYE, "Bye", wins=wins)
    if _QUALIFIER.fullmatch(name or " ".join(notes)):
        return Entry(line, Kind.QUALIFIER, "Qualifier", "Q", wins)
    name = _without_country(name)
    if tagged := _TAG_BEFORE.fullmatch(name) or _TAG_AFTER.fullmatch(name):
        notes, name = [*notes, tagged["tag"].upper()], _without_country(tagged["name"])
    return Entry(line, Kind.PLAYER, name or text.strip(), next((note for note in notes if note in _TAGS), None), wins)


def is_country(text: str) -> bool:
    return " ".join(words_of(text)) in _countries()


def _without_country(name: str) -> str:
    words = name.split()
    for width in range(min(len(words) - 2, 4), 0, -1):
        if is_country(" ".join(words[-width:])):
            return " ".join(words[:-width]).strip(",- ")
        # Jordan, Chad and Georgia are first names too.
        if is_country(" ".join(words[:width])) and (len(words) > 3 or words[0] not in ("Jordan", "Chad", "Georgia")):
            return " ".join(words[width:]).strip(",- ")
    coded = _BARE_CODE.fullmatch(name)
    return coded[1] if coded and not name.isupper() and not name.endswith("ALT") else name


@cache
def _countries() -> frozenset[str]:
    standard = (name for code, name in Locale("en").territories.items() if code.isalpha())
    return frozenset([*(" ".join(words_of(name)) for name in standard), *_COUNTRIES.split("|")])
