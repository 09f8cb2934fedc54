"""How well a written name fits one that is known, whoever was playing at the time."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from courtcast.modeling.resolver.words import Likeness, likeness, plain, sound_of

_NOTES = re.compile(r"\(.*?\)|\[.*?\]|\b(jr|sr)\b\.?")
_TOKEN = re.compile(r"([^\W_]+)(\.(?!\.))?")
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
            if re.fullmatch("[a-z]|[b-df-hj-np-tv-xz]{2}", word) and word not in ("ng", "mc", "st") and not stop:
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
    is_longer: bool = False
    may_be_a_slip: bool = False
    may_be_a_relative: bool = False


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
    both = _Alignment(typed, known, usage)
    if not both.cost and max(len(both.theirs), len(known.words)) > 1:
        return Fit(_REORDERED * (both.ours != both.theirs), is_exact=True)
    if any(word.isdigit() for word in both.added) or len(both.added) > _MOST_ADDED:
        return None
    if not both.surnames:
        return _fit_without_a_surname(both, typed, known)
    if both.added and both.missing:
        return _fit_of_another_first_name(both, usage)
    kinds, is_partial = both.kinds, bool(both.added or both.missing)
    if Likeness.SLIP in kinds:
        is_close = not is_partial or len(both.ours) == 1 or (kinds.count(Likeness.EQUAL) > 0 and both.cost < 4.5)
        return Fit(both.cost, is_guess=True) if is_close else None
    is_cut_early = Likeness.CUT_OFF in kinds and len(" ".join(typed.words)) < _NARROWEST_COLUMN
    is_guess = (
        (is_cut_early and (len(both.ours) == 1 or _is_ordinary(both.ours, usage)))
        or (bool(both.added) and len(both.theirs) == 1)
        or (Likeness.SOUND in kinds and len(typed.letters) <= 4)
        # Dongmin Kim is not Dong Ju Kim, nor is Ana Cristina Perez Anna Peres.
        or (Likeness.SHORT_FORM in kinds and bool(both.missing) and len(typed.letters) > len(known.letters) - 3)
        or (is_partial and len(kinds) > 1 and Likeness.EQUAL not in kinds and Likeness.INITIAL not in kinds)
    )
    may_be_a_slip = any(_differ_by_a_keystroke(*pair) for pair in both.surnames)
    return Fit(both.cost, is_guess, is_longer=bool(both.added), may_be_a_slip=may_be_a_slip)


class _Alignment:
    """The typed words, `ours`, set against the known ones, `theirs`."""

    def __init__(self, typed: Name, known: Name, usage: Callable[[str], Usage]) -> None:
        self.ours, self.theirs = _joined(typed.words, known.words), _joined(known.words, typed.words)
        pairs = _paired(self.ours, self.theirs)
        used = {at for at, _ in pairs.values()}
        self.added = [word for at, word in enumerate(self.ours) if at not in used]
        self.missing = [word for index, word in enumerate(self.theirs) if index not in pairs]
        self.kinds = [kind for _, kind in pairs.values()]
        self.cost = sum(kind.value for kind in self.kinds) + _ADDED * len(self.added)
        # Whoever leaves out one word leaves out the rest too: Cerundolo is as much Juan Manuel as Francisco.
        has_gap = any(word not in _PARTICLES for word in self.missing)
        self.cost += _LEFT_OUT * (has_gap + len(self.missing) / 20 + (not pairs.keys() & {0, len(self.theirs) - 1}) / 2)
        # The known name's surnames that were typed, each after the word that stands for it.
        self.surnames = [
            (self.ours[at], word)
            for index, (at, kind) in pairs.items()
            if kind != Likeness.INITIAL
            and (word := self.theirs[index])
            and (
                index == len(self.theirs) - 1
                or (index > 0 and len(word) > 2 and word not in _PARTICLES and not usage(word).is_given_name)
            )
        ]


def _fit_without_a_surname(both: _Alignment, typed: Name, known: Name) -> Fit | None:
    if len(typed.letters) >= 10 and known.letters.startswith(typed.letters):
        return Fit(Likeness.CUT_OFF.value + _LEFT_OUT, is_guess=len(" ".join(typed.words)) < 15)
    is_close = both.kinds.count(Likeness.EQUAL) >= 2 and not both.added
    return Fit(both.cost + _GUESSED, is_guess=True) if is_close else None


def _fit_of_another_first_name(both: _Alignment, usage: Callable[[str], Usage]) -> Fit | None:
    """That is another person, unless more agrees than a common surname."""
    shared = {word: usage(word) for word in set(both.ours) & set(both.theirs) - _PARTICLES if not word.endswith(".")}
    surnames = [used.as_surname for word, used in shared.items() if not used.is_given_name]
    has_same_initial = any(word[0] == both.theirs[0][0] for word in both.added)
    if len(shared) >= 2:
        is_close = bool(surnames)
    else:
        is_alone = len(both.ours) == 2 and both.theirs[-1] in shared
        is_close = is_alone and min(surnames, default=99) <= (8 if has_same_initial else 2)
    rare_words = sum(used.as_given_name + used.as_surname <= 5 for used in shared.values())
    cost = both.cost + _GUESSED - has_same_initial - rare_words
    return Fit(cost, is_guess=True, may_be_a_relative=not has_same_initial) if is_close else None


def _is_ordinary(words: tuple[str, ...], usage: Callable[[str], Usage]) -> bool:
    """Daniel Martin is more likely a name of its own than the start of Daniel Martinez."""
    return len(words) == 2 and usage(words[0]).as_given_name > 5 and usage(words[1]).as_surname > 0


def _differ_by_a_keystroke(typed: str, known: str) -> bool:
    return typed == known[:-1] or (typed != known and _DOUBLED.sub(r"\1", typed) == _DOUBLED.sub(r"\1", known))


def _joined(words: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    """With neighbours run together where the other name has them as one word."""
    sounds = {sound_of(other) for other in others if other not in words}
    for width in range(len(words) if sounds else 0, 1, -1):
        for start in range(len(words) - width + 1):
            run = "".join(words[start : start + width])
            # The letter of "O Connell" or "D Agostino" is no initial.
            run = run.replace(".", "", 1) if run.startswith(("d.", "l.", "o.")) and len(run) > 4 else run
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
