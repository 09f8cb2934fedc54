"""How well a written name fits one that is known, whoever was playing at the time."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from courtcast.modeling.resolver.words import Likeness, likeness, plain, sound_of

_NOTES = re.compile(r"\(.*?\)|\[.*?\]|\b(jr|sr)\b\.?")
_TOKEN = re.compile(r"([a-z0-9]+)(\.(?!\.))?")
_DOUBLED = re.compile(r"([^i])\1")
_PARTICLES = frozenset("al da das de del della den der di do dos du el la le van von y".split())  # noqa: SIM905
# Costs, on the scale of `Likeness`.
_REORDERED, _LEFT_OUT, _ADDED, _GUESSED = 0.2, 1.0, 1.3, 3.0
_MOST_ADDED = 3
# No feed cuts a name shorter than this, so a shorter one that ends in a real surname is whole.
_NARROWEST_COLUMN = 18


@dataclass(frozen=True)
class Name:
    """Words in the order written, or with the given name first if that is known. An initial ends in a full stop."""

    words: tuple[str, ...]

    @classmethod
    def of(cls, text: str) -> "Name":
        """
        >>> Name.of("Struff J-L. (GER)").words
        ('struff', 'j.', 'l.')
        """
        surname, _, given = _NOTES.sub(" ", plain(text)).partition(",")
        words: list[str] = []
        for word, stop in _TOKEN.findall(f"{given} {surname}"):
            if re.fullmatch("[a-z]|[^aeiouy0-9]{2}", word) and word not in ("ng", "mc", "st") and not stop:
                words += [f"{letter}." for letter in word]
            else:
                words.append(word + stop if len(word) <= 4 and word.isalpha() and word != "st" else word)
        return cls(tuple(words))

    @property
    def letters(self) -> str:
        return "".join(self.words).replace(".", "")

    @property
    def whole_words(self) -> list[str]:
        return [word for word in self.words if not word.endswith(".")]


@dataclass(frozen=True)
class Fit:
    """A guess is close enough to suggest, and never to act on. An exact fit is a full name, in any order.

    One that `may_be_a_slip` has a surname with a letter doubled or dropped, as feeds and fingers both do.
    """

    cost: float
    is_guess: bool = False
    is_exact: bool = False
    may_be_a_slip: bool = False


@dataclass(frozen=True)
class Usage:
    """How many known names start with a word, and how many end with it."""

    as_given_name: int
    as_surname: int

    @property
    def is_given_name(self) -> bool:
        return self.as_given_name > 2 * self.as_surname


def fit(typed: Name, known: Name, usage: Callable[[str], Usage]) -> Fit | None:
    """`known` has its given name first."""
    ours, theirs = _joined(typed.words, known.words), _joined(known.words, typed.words)
    pairs = _paired(ours, theirs)
    added = [word for index, word in enumerate(ours) if index not in {at for at, _ in pairs.values()}]
    missing = [word for index, word in enumerate(theirs) if index not in pairs]
    kinds = [kind for _, kind in pairs.values()]
    cost = sum(kind.value for kind in kinds)
    if not (added or missing or cost) and len(theirs) + len(known.words) > 2:
        return Fit(_REORDERED * (ours != theirs), is_exact=True)
    if any(word.isdigit() for word in added) or len(added) > _MOST_ADDED:
        return None

    def is_surname(index: int) -> bool:
        word = theirs[index]
        is_telling = index > 0 and len(word) > 2 and word not in _PARTICLES and not usage(word).is_given_name
        return pairs[index][1] != Likeness.INITIAL and (index == len(theirs) - 1 or is_telling)

    cost += _ADDED * len(added) + _LEFT_OUT * sum(word not in _PARTICLES for word in missing)
    if not any(map(is_surname, pairs)):
        is_cut_off = len(typed.letters) >= 10 and known.letters.startswith(typed.letters)
        is_close = is_cut_off or (len(pairs) >= 2 and not added and Likeness.INITIAL not in kinds)
        return Fit(cost + _GUESSED, is_guess=not is_cut_off or len(" ".join(typed.words)) < 15) if is_close else None
    if added and missing:
        # Another first name is another person, unless more agrees than a common surname.
        has_same_initial = any(word[0] == theirs[0][0] for word in added)
        is_close = len(pairs) >= 2 or usage(theirs[-1]).as_surname <= (20 if has_same_initial else 3)
        rare_words = sum(usage(word).as_given_name + usage(word).as_surname <= 5 for word in set(ours) & set(theirs))
        return Fit(cost + _GUESSED - has_same_initial - rare_words, is_guess=True) if is_close else None
    is_whole = Likeness.CUT_OFF in kinds and len(" ".join(typed.words)) < _NARROWEST_COLUMN
    is_guess = (
        Likeness.SLIP in kinds
        or (is_whole and (usage(ours[-1]).as_surname > 0 or len(ours) == 1))
        or (bool(added) and len(theirs) == 1)
        or (Likeness.SOUND in kinds and len("".join(ours)) <= 4)
    )
    surnames = [(ours[at], theirs[index]) for index, (at, kind) in pairs.items() if index and kind != Likeness.INITIAL]
    return Fit(cost, is_guess, may_be_a_slip=any(_differ_by_a_keystroke(*pair) for pair in surnames))


def _differ_by_a_keystroke(typed: str, known: str) -> bool:
    return typed == known[:-1] or (typed != known and _DOUBLED.sub(r"\1", typed) == _DOUBLED.sub(r"\1", known))


def _joined(words: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    """With neighbours run together where the other name has them as one word."""
    sounds = {sound_of(other) for other in others if other not in words}
    for width in range(len(words), 1, -1):
        for start in range(len(words) - width + 1):
            run = "".join(words[start : start + width])
            # The letter of "O Connell" or "D Agostino" is no initial.
            run = re.sub(r"^([dlo])\.(?=\w{3})", r"\1", run)
            if "." not in run and sound_of(run) in sounds:
                return _joined((*words[:start], run, *words[start + width :]), others)
    return words


def _paired(ours: tuple[str, ...], theirs: tuple[str, ...]) -> dict[int, tuple[int, Likeness]]:
    """For each of their words that one of ours stands for, that word's position and how alike they are."""
    options = []
    for at, word in enumerate(ours):
        for index, other in enumerate(theirs):
            if word.endswith(".") or other.endswith("."):
                short, long = sorted((word, other), key=lambda each: (not each.endswith("."), len(each)))
                kind = Likeness.INITIAL if long.startswith(short[:-1]) else None
            else:
                kind = likeness(word, other, index == 0 and len(theirs) > 1, at == len(ours) - 1)
            if kind:
                # A whole word has the first claim, however it is spelt.
                options.append((kind == Likeness.INITIAL, kind.value, index, at, kind))
    pairs: dict[int, tuple[int, Likeness]] = {}
    taken = set()
    for *_, index, at, kind in sorted(options):
        if index not in pairs and at not in taken:
            pairs[index] = (at, kind)
            taken.add(at)
    return pairs
