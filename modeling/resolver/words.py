"""When two words are one name, written differently."""

import re
from enum import Enum
from functools import cache, lru_cache

from anyascii import anyascii
from nicknames import NickNamer
from rapidfuzz.distance import OSA

# Applied in order, they give the same letters for the usual romanisations of one sound.
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("shch|sch|sh|sz|zh|z", "s"),
        ("x", "ks"),
        ("kh|g", "h"),
        ("ts?ch|ch|cz|ts|c", "k"),
        ("ph", "f"),
        ("th", "t"),
        ("w", "v"),
        ("dj", "d"),
        ("[jy]", "i"),
        ("ou|oo", "u"),
        ("(?<=[aou])e", ""),
        ("(?<=.)i+(?=[aeou])|^i(?=e)", ""),
        ("d(er|re)$", "dr"),
        (r"(.)\1+", r"\1"),
    )
]
_ALPHABETIC = re.compile("[^\x00-\x7f\u3400-\u9fff]+")
_STUCK_KEY = re.compile(r"(.)\1\1")


class Likeness(Enum):
    """The value is how much less likely the two are one name than if they were equal, as a logarithm."""

    EQUAL = 0.0
    INITIAL = 0.5
    SOUND = 1.0
    CUT_OFF = 1.2
    SHORT_FORM = 1.5
    SLIP = 3.0


def plain(text: str) -> str:
    """Lower-case Latin letters, as the warehouse folds names. Many Chinese names sound alike, so their signs stay."""
    latin = _ALPHABETIC.sub(lambda letters: anyascii(letters[0]), text.lower().replace("đ", "dj"))
    return re.sub("['`]", "", latin).lower()


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain(text))


@lru_cache(maxsize=100_000)
def sound_of(word: str) -> str:
    """
    >>> sound_of("liudmila") == sound_of("lyudmilla")
    True
    """
    if not word.isalpha() or _STUCK_KEY.search(word):
        return word
    for pattern, sound in _SOUNDS:
        word = pattern.sub(sound, word)
    return word


@lru_cache(maxsize=500_000)
def likeness(typed: str, known: str, is_given_name: bool, is_last_typed: bool) -> Likeness | None:
    if typed == known:
        return Likeness.EQUAL
    shorter, longer = sorted((sound_of(typed), sound_of(known)), key=len)
    if not (typed + known).isalpha():
        return None
    if shorter == longer:
        return Likeness.SOUND
    if is_last_typed and len(typed) >= 3 and known.startswith(typed):
        return Likeness.CUT_OFF
    if is_given_name and (_begins(typed, known) or _begins(known, typed) or _is_nickname(typed, known)):
        return Likeness.SHORT_FORM
    most_edits = (len(known) >= 4) + (len(known) >= 8)
    edits = min(OSA.distance(typed, known), OSA.distance(shorter, longer) if len(shorter) >= 5 else 9)
    return Likeness.SLIP if edits <= most_edits else None


def _begins(short: str, long: str) -> bool:
    is_by_sound = len(sound_of(short)) >= 3 and sound_of(long).startswith(sound_of(short))
    return 3 <= len(short) <= len(long) - 2 and (is_by_sound or long.startswith(short))


def _is_nickname(one: str, other: str) -> bool:
    return one in _nicknames().get(other, ()) or other in _nicknames().get(one, ())


@cache
def _nicknames() -> dict[str, set[str]]:
    return NickNamer().nickname_lookup
