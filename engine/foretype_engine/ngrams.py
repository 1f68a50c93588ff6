"""Looking words up in an interpolated n-gram model.

    P(word | context) = own(context, word) + backoff(context) * P(word | shorter context)

Contexts of one length are found by a 32-bit hash. Each owns a run of 32-bit entries in word order:

    word id (20 bits) | share of uses with a capital (4) | -16 ln own (8)
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from foretype_engine.arrays import Array, Arrays, largest
from foretype_engine.text import LINE, SENTENCE_ENDS
from foretype_engine.vocabulary import START, Vocabulary

MAX_ORDER = 5
ID_SHIFT = 12
CAPITAL_SHIFT = 8
CAPITAL_STEPS = 15
STEPS_PER_NAT = 16
HASH_FACTOR = 0x9E3779B1

_ABSENT = 1 << ID_SHIFT
_CODES = np.arange(_ABSENT)
_OWN = np.append(np.exp(-(_CODES & 255) / STEPS_PER_NAT), 0).astype(np.float32)
_OWN_CAPITAL = (_OWN * np.append(_CODES >> CAPITAL_SHIFT, 0) / CAPITAL_STEPS).astype(np.float32)
_OWN_BOTH = np.stack([_OWN, _OWN_CAPITAL])
# A capital that was typed may also be a heading or a whim.
_CAPITAL_FLOOR = 0.02
_OWN_IF_CAPITAL = _OWN_CAPITAL + _CAPITAL_FLOOR * _OWN
_BACKOFF = _OWN[:256].tolist()


class Run(NamedTuple):
    """The words seen after one context: entries `start` to `end`."""

    start: int
    end: int
    backoff: float


Context = list[Run]
"""One run for each length of context, from 1 to MAX_ORDER - 1."""
_UNSEEN = Run(0, 0, 1.0)


class Ngrams:
    def __init__(self, arrays: Arrays, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.unigrams = arrays["unigrams"]
        self.entries = arrays["entries"]
        self._unigram_capitals = self.unigrams * arrays["unigram_capitals"] / np.float32(255)
        # Single items come far faster from a memoryview than from an array.
        self._entries = self.entries.data
        self._hashes = arrays["context_hashes"].data
        self._starts = arrays["context_starts"].data
        self._backoffs = arrays["context_backoffs"].data
        self._levels: list[int] = arrays["context_levels"].tolist()
        self.commonest = lru_cache(4096)(self._commonest)

    def context(self, tokens: Sequence[str]) -> Context:
        """What the model knows after these folded tokens. No tokens is the start of a text."""
        runs = [_UNSEEN] * (MAX_ORDER - 1)
        key = 0
        history = self.history(tokens)[: len(self._levels) - 1]
        for level, word in enumerate(history):
            key = (key * HASH_FACTOR + word) & 0xFFFFFFFF
            runs[level] = self.run(level, key)
        return runs

    def run(self, level: int, key: int) -> Run:
        """The run of a context of `level + 1` tokens. A single token's key is its id."""
        end = self._levels[level + 1]
        place = bisect_left(self._hashes, key, self._levels[level], end)
        if place == end or self._hashes[place] != key:
            return _UNSEEN
        return Run(self._starts[place], self._starts[place + 1], _BACKOFF[self._backoffs[place]])

    def distribution(self, context: Context) -> Array:
        """The probability of every id, given that a word comes next."""
        weights = level_weights(context)
        probabilities = self.unigrams * np.float32(weights[0])
        for run, weight in zip(context, weights[1:], strict=True):
            entries = self.entries[run.start : run.end]
            probabilities[entries >> ID_SHIFT] += weight * _OWN.take(entries & (_ABSENT - 1))
        probabilities /= probabilities.sum()
        return probabilities

    def likeliest(self, run: Run, low: int, high: int, count: int, capital: bool) -> list[int]:
        """The ids in a range that are likeliest after one context, or likeliest with a capital."""
        start = bisect_left(self._entries, low << ID_SHIFT, run.start, run.end)
        end = bisect_left(self._entries, high << ID_SHIFT, start, run.end)
        if end - start <= count:
            return [entry >> ID_SHIFT for entry in self._entries[start:end]]
        entries = self.entries[start:end]
        if capital:
            best = largest(_OWN_IF_CAPITAL.take(entries & (_ABSENT - 1)), count)
        else:
            best = (entries & 255).argpartition(count)[:count]
        return [entry >> ID_SHIFT for entry in entries.take(best).tolist()]

    def own(self, context: Context, ids: Array) -> Array:
        """Own probabilities by [in any case, with a capital][level, unigrams first][id]."""
        keys = ids.astype(np.uint32) << ID_SHIFT
        found = np.zeros((MAX_ORDER, len(ids)), np.uint32)
        for level, (start, end, _) in enumerate(context, 1):
            if start < end:
                entries = self.entries[start:end]
                entries.take(entries.searchsorted(keys), out=found[level], mode="clip")
        found -= keys  # another word's entry leaves a number past the end of the table
        own = _OWN_BOTH.take(found, axis=1, mode="clip")
        own[0, 0] = self.unigrams.take(ids)
        own[1, 0] = self._unigram_capitals.take(ids)
        return own

    def _commonest(self, low: int, high: int, count: int, capital: bool) -> list[int]:
        values = self.unigrams[low:high]
        if capital:
            values = self._unigram_capitals[low:high] + _CAPITAL_FLOOR * values
        return [low + place for place in largest(values, count).tolist()]

    def history(self, tokens: Sequence[str]) -> list[int]:
        """Ids, latest first, as in training: START opens a sentence, and nothing precedes LINE."""
        ids, unknown = self._vocabulary.ids, self._vocabulary.unknown
        history = []
        for token in reversed([LINE, *tokens[1 - MAX_ORDER :]]):
            if token in SENTENCE_ENDS:
                history.append(ids[START])
            history.append(ids.get(token, unknown))
            if token == LINE:
                break
        return history


def level_weights(context: Context) -> list[float]:
    """What each level's own probability is multiplied by, unigrams first."""
    weights = [1.0]
    for run in reversed(context):
        weights.append(weights[-1] * run.backoff)
    return weights[::-1]
