"""Invented names for people and towns, with the spellings that trouble real name matching."""

import numpy as np

COUNTRIES = ("USA", "FRA", "ESP", "ITA", "GER", "AUS", "GBR", "ARG", "CZE", "JPN")

_STARTS = "Bal Bren Cor Dal Dren Esk Fal Gar Hal Ist Jor Kel Lor Mav Nor Orv Pel Quen Ros Sul Tav Ulm Vor Wen Zel"
_MIDDLES = "a e i o u ar en il om ur av ed ik os un al"
_SURNAME_ENDS = "berk dano dric fors gaard kov lund mont nescu quist relli skar thal vane wick zek"
_GIVEN_ENDS = {"atp": "an ek io mir o us", "wta": "a elle ia ina is ya"}
_TOWN_ENDS = "bay burg field ford haven mouth port stad vale ville"
_ACCENTS = str.maketrans("aeiou", "áéíöü")


class NameMaker:
    """Hands out names. No surname or town comes twice, even with its accents folded away."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._taken: set[str] = set()

    def given_name(self, tour: str) -> str:
        return self._pick(_STARTS) + self._pick(_GIVEN_ENDS[tour])

    def surname(self) -> str:
        name, style = self._new_word(_SURNAME_ENDS), self._rng.random()
        if style < 0.04:
            return name[:1] + name[1:4].translate(_ACCENTS) + name[4:]
        if style < 0.07:
            return f"{name}-{self._new_word(_SURNAME_ENDS)}"
        if style < 0.10:
            return f"{name} {self._new_word(_SURNAME_ENDS)}"
        return name

    def town(self) -> str:
        return self._new_word(_TOWN_ENDS)

    def _pick(self, choices: str) -> str:
        options = choices.split()
        return options[self._rng.integers(len(options))]

    def _new_word(self, ends: str) -> str:
        # A clash lengthens the word, so the supply never runs out.
        stem, end = self._pick(_STARTS) + self._pick(_MIDDLES), self._pick(ends)
        while stem + end in self._taken:
            stem += self._pick(_MIDDLES)
        self._taken.add(stem + end)
        return stem + end
