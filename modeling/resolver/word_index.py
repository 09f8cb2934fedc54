"""Which rows of a long list of names have which word."""

from collections.abc import Iterable, Set

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from courtcast.modeling.resolver.words import plain

_LEAST_SIMILARITY, _BATCH = 66, 512


class WordIndex:
    """`names` is a column of lists of words."""

    def __init__(self, names: pa.ChunkedArray) -> None:
        lists = names.combine_chunks()
        encoded = lists.flatten().dictionary_encode()
        self._array = encoded.dictionary
        self._words = self._array.to_numpy(False).tolist()
        for code in np.flatnonzero(~pc.string_is_ascii(self._array).to_numpy(False)):
            self._words[code] = plain(self._words[code])
        self._similar: dict[str, set[str]] = {}
        self._codes = dict(zip(self._words, range(len(self._words)), strict=True))
        codes, rows = encoded.indices.to_numpy(), pc.list_parent_indices(lists).to_numpy()
        order = np.argsort(codes)
        self._starts = np.searchsorted(codes[order], np.arange(len(self._words) + 1))
        self._rows = rows[order]
        is_last = np.diff(rows, append=-1) != 0
        self._places = {"last": is_last[order], "first": ((np.diff(rows, prepend=-1) != 0) & ~is_last)[order]}

    def __contains__(self, word: str) -> bool:
        return word in self._codes

    def rows_with(self, words: Iterable[str], place: str | None = None) -> NDArray:
        """`place` is "first" or "last" for the rows that have a word just there."""
        codes = [self._codes[word] for word in words if word in self._codes]
        at = np.concatenate([np.empty(0, int), *(np.arange(*self._starts[code : code + 2]) for code in codes)])
        return self._rows[at[self._places[place][at]] if place else at]

    def rows_with_halves(self, word: str) -> NDArray:
        """Those that have it as two words."""
        both = (
            np.intersect1d(self.rows_with([head]), self.rows_with([tail]))
            for head, tail in self.halves_of(word)
            if head in self
        )
        return np.concatenate([np.empty(0, int), *both])

    def compare(self, words: Set[str]) -> None:
        """Find the words that are similar to each of these."""
        new = sorted(words - self._similar.keys())
        for start in range(0, len(new), _BATCH):
            batch = new[start : start + _BATCH]
            scores = process.cdist(
                batch, self._words, scorer=fuzz.ratio, score_cutoff=_LEAST_SIMILARITY, dtype=np.uint8
            )
            for word, row in zip(batch, scores, strict=True):
                self._similar[word] = {self._words[code] for code in np.flatnonzero(row)}

    def similar_to(self, word: str) -> set[str]:
        self.compare({word})
        return self._similar[word]

    def starting_with(self, letters: str) -> set[str]:
        return {self._words[code] for code in np.flatnonzero(pc.starts_with(self._array, letters).to_numpy(False))}

    def halves_of(self, word: str) -> list[tuple[str, str]]:
        """The ways in which it is two words run together, of which the second is known."""
        return [(word[:at], word[at:]) for at in range(1, len(word) - 1) if word[at:] in self._codes]
