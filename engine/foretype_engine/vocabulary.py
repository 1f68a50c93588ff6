"""A model's words, folded and sorted, so that the words with a given prefix are a range of ids."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat

import numpy as np

from foretype_engine.arrays import Array, Arrays
from foretype_engine.text import MARKS, capitalise

UNKNOWN = "<unk>"
START = "<s>"
# These take the lowest ids. They are context only, and never offered.
NON_WORDS = sorted(MARKS | {UNKNOWN, START})
UNKNOWN_ID = NON_WORDS.index(UNKNOWN)
_IDS_AT_HAND = 4096


class Ids(Mapping[str, int]):
    """Each word's place in a sorted list. A dict of them all would take as much memory again."""

    def __init__(self, words: list[str]) -> None:
        self._words = words
        self.find = lru_cache(_IDS_AT_HAND)(self._find)
        """A word's id, or UNKNOWN_ID. For a word that was asked for lately, as quick as a dict."""

    def __getitem__(self, word: str) -> int:
        if word not in self:
            raise KeyError(word)
        return self.find(word)

    def __contains__(self, word: object) -> bool:
        return self.find(word) != UNKNOWN_ID or word == UNKNOWN

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)

    def among(self, strings: set[str]) -> set[str]:
        """Those of many strings that are words."""
        words = self._words
        places = map(bisect_left, repeat(words), strings, repeat(0), repeat(len(words) - 1))
        return strings.intersection(map(words.__getitem__, places))

    def _find(self, word: str) -> int:
        place = bisect_left(self._words, word, 0, len(self._words) - 1)
        return place if self._words[place] == word else UNKNOWN_ID


class Vocabulary:
    def __init__(self, arrays: Arrays) -> None:
        self.words = _unpack(arrays["words"])
        self.ids = Ids(self.words)
        self.first_word = len(NON_WORDS)
        self.counts = arrays["counts"]
        self.frequencies = (self.counts / self.counts.sum()).astype(np.float32)
        self.frequencies[[0, UNKNOWN_ID]] = 0  # these stand for the words that the model lacks
        self.capitals = arrays["capitals"] / np.float32(255)
        """For each word, the share of its uses in mid-sentence that have a capital."""
        self._irregular = dict(
            zip(arrays["irregular_ids"].tolist(), _unpack(arrays["irregular"]), strict=True)
        )

    def __len__(self) -> int:
        return len(self.words)

    def span(self, prefix: str) -> tuple[int, int]:
        """The ids of the words that start with a folded prefix, as a half-open range."""
        if not prefix:
            return self.first_word, len(self.words)
        low = bisect_left(self.words, prefix, self.first_word)
        return low, bisect_left(self.words, prefix + "\U0010ffff", low)

    def by_word(self, ids: Iterable[int]) -> dict[str, int]:
        words = self.words
        return {words[number]: number for number in ids}

    def marked(self, word: int) -> str:
        """How the word is spelled when it has capitals: `London`, `NASA`, `iPhone`."""
        return self._irregular.get(word) or capitalise(self.words[word])

    def form(self, word: int) -> str:
        """How the word is usually spelled in mid-sentence."""
        return self.marked(word) if self.capitals[word] > 0.5 else self.words[word]


def pack(
    words: Sequence[str], marked: Sequence[str], counts: Array, capitals: Array
) -> dict[str, Array]:
    """The arrays that `Vocabulary` reads."""
    irregular = [i for i in range(len(NON_WORDS), len(words)) if marked[i] != capitalise(words[i])]
    return {
        "words": _pack(words),
        "counts": counts.astype(np.uint32),
        "capitals": np.rint(capitals * 255).astype(np.uint8),
        "irregular_ids": np.array(irregular, np.uint32),
        "irregular": _pack([marked[i] for i in irregular]),
    }


def _pack(words: Sequence[str]) -> Array:
    return np.frombuffer(" ".join(words).encode(), np.uint8)


def _unpack(array: Array) -> list[str]:
    return array.tobytes().decode().split(" ") if len(array) else []
