"""Words as sorted numbers, so that hundreds of prefixes can be looked up in one call.

A key holds a word's first twelve letters at five bits each, the first letter highest.
"""

from collections.abc import Sequence

import numpy as np

from foretype_engine.arrays import Array

LETTERS = 12
BITS = 5
CODES = 1 << BITS
SHIFTS = [BITS * (LETTERS - 1 - place) for place in range(LETTERS)]
WIDTHS = [1 << BITS * (LETTERS - length) for length in range(LETTERS + 1)]
"""How many keys begin with the same so many letters."""

_OTHER = CODES - 1
# Words converted at a time. All at once takes 15 MB that the allocator then keeps.
CHUNK = 4000


class Alphabet:
    """Numbers a list's commonest letters from 1. The rest share the last number."""

    def __init__(self, words: Sequence[str]) -> None:
        counts = np.bincount(_code_points(words[:: len(words) // CHUNK + 1]).ravel())
        counts[0] = 0
        common = sorted(np.argsort(-counts)[: min(np.count_nonzero(counts), _OTHER - 1)].tolist())
        self.codes = {chr(point): code for code, point in enumerate(common, 1)}
        self._table = np.full(max(common, default=0) + 2, _OTHER, np.uint8)
        self._table[[0, *common]] = range(len(common) + 1)

    def rows(self, words: Sequence[str]) -> Array:
        """The codes of each word, padded with 0."""
        chunks = (words[start : start + CHUNK] for start in range(0, len(words), CHUNK))
        return np.vstack([self._table.take(_code_points(c), mode="clip") for c in chunks])

    def encode(self, word: str) -> list[int]:
        return [self.codes.get(letter, _OTHER) for letter in word[:LETTERS]]


class Index:
    """Some words of a list in the order of their keys."""

    def __init__(self, rows: Array, ids: Array, priors: Array) -> None:
        keys = np.zeros(len(ids), np.int64)
        for column in rows[ids].T:
            keys <<= BITS
            keys |= column
        order = keys.argsort(kind="stable")
        self.keys: Array = keys[order]
        self.ids: Array = ids[order]
        self.priors: Array = priors[self.ids]

    def span(self, codes: Sequence[int]) -> tuple[int, int]:
        """Where the words that begin so are."""
        first = key(codes)
        start, stop = self.keys.searchsorted((first, first + WIDTHS[len(codes)])).tolist()
        return start, stop


def key(codes: Sequence[int]) -> int:
    number = 0
    for code in codes:
        number = number << BITS | code
    return number * WIDTHS[len(codes)]


def _code_points(words: Sequence[str]) -> Array:
    return np.array(words, f"U{LETTERS}").view(np.uint32).reshape(-1, LETTERS)
