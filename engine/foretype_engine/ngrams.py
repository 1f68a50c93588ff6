"""Looking words up in an interpolated n-gram model.

    P(word | context) = own(context, word) + backoff(context) * P(word | shorter context)

Contexts of one length are found by a 32-bit hash. Each owns a run of 32-bit entries in word order:

    word id (20 bits) | share of uses with a capital (4) | -16 ln own (8)
"""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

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

_ID_SHIFT = np.array(ID_SHIFT, np.uint32)
_ABSENT = 1 << ID_SHIFT
_CODE_BITS = np.array(_ABSENT - 1, np.uint32)
_CODES = np.arange(_ABSENT)
_OWN = np.append(np.exp(-(_CODES & 255) / STEPS_PER_NAT), 0).astype(np.float32)
_OWN_CAPITAL = (_OWN * np.append(_CODES >> CAPITAL_SHIFT, 0) / CAPITAL_STEPS).astype(np.float32)
_OWN_BOTH = np.stack([_OWN, _OWN_CAPITAL])
# A capital that was typed may also be a heading or a whim.
_CAPITAL_FLOOR = 0.02
_OWN_IF_CAPITAL = _OWN_CAPITAL + _CAPITAL_FLOOR * _OWN
_BACKOFF = _OWN[:256].tolist()
_FEW = 48  # entries; so many are sorted faster without numpy
_FAVOURITE_AMONG = 200  # entries; among more, none is likely enough to be worth the search
_BUCKET_BITS = 13
_CHOICES_KEPT = 2048  # as arrays of ids, which take a fifth of the memory of lists
_rank = (255).__and__


Run = tuple[int, int, float]
"""The words seen after one context, as its first entry and its end; and the context's backoff."""
Context = list[Run]
"""One run for each length of context, from 1 to MAX_ORDER - 1."""
_UNSEEN = 0, 0, 1.0


class Ngrams:
    def __init__(self, arrays: Arrays, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.unigrams = arrays["unigrams"]
        self.entries = arrays["entries"]
        capitals = self.unigrams * arrays["unigram_capitals"] / np.float32(255)
        self._unigrams_both = np.stack([self.unigrams, capitals])
        # Single items come far faster from a memoryview than from an array.
        self._entries = self.entries.data
        self._hashes = arrays["context_hashes"].data
        self._starts = arrays["context_starts"].data
        self._backoffs = arrays["context_backoffs"].data
        levels = pairwise(arrays["context_levels"].tolist())
        self._levels = [_buckets(arrays["context_hashes"], *level) for level in levels]
        self._best_of_many = lru_cache(_CHOICES_KEPT)(self._best)
        self.commonest = lru_cache(_CHOICES_KEPT)(self._commonest)

    def context(self, tokens: Sequence[str]) -> Context:
        """What the model knows after these folded tokens. No tokens is the start of a text."""
        return self.context_of(self.history(tokens))

    def context_of(self, history: list[int]) -> Context:
        runs = [_UNSEEN] * (MAX_ORDER - 1)
        key = 0
        for level, word in enumerate(history[: len(self._levels)]):
            key = (key * HASH_FACTOR + word) & 0xFFFFFFFF
            runs[level] = self.run(level, key)
        return runs

    def run(self, level: int, key: int) -> Run:
        """The run of a context of `level + 1` tokens. A single token's key is its id."""
        shift, firsts = self._levels[level]
        bucket = key >> shift
        if bucket >> _BUCKET_BITS:
            return _UNSEEN
        end = firsts[bucket + 1]
        place = bisect_left(self._hashes, key, firsts[bucket], end)
        if place == end or self._hashes[place] != key:
            return _UNSEEN
        return self._starts[place], self._starts[place + 1], _BACKOFF[self._backoffs[place]]

    def distribution(self, context: Context) -> Array:
        """The probability of every id, given that a word comes next."""
        weights = level_weights(context)
        probabilities = self.unigrams * np.float32(weights[0])
        for (start, end, _), weight in zip(context, weights[1:], strict=True):
            entries = self.entries[start:end]
            probabilities[entries >> ID_SHIFT] += weight * _OWN.take(entries & _CODE_BITS)
        probabilities /= probabilities.sum()
        return probabilities

    def likeliest(self, run: Run, low: int, high: int, count: int, capital: bool) -> Sequence[int]:
        """The ids in a range that are likeliest after a context, or so with a capital."""
        start, end, _ = run
        if high - low < len(self.unigrams) - self._vocabulary.first_word:
            start = bisect_left(self._entries, low << ID_SHIFT, start, end)
            end = bisect_left(self._entries, high << ID_SHIFT, start, end)
        if end - start > _FEW:
            return self._best_of_many(start, end, count, capital)
        entries = self._entries[start:end].tolist()
        if len(entries) > count:
            entries.sort(key=_rank_if_capital if capital else _rank)
        return [entry >> ID_SHIFT for entry in entries[:count]]

    def favourite(self, tokens: Sequence[str]) -> tuple[int, float, float] | None:
        """The id most used after the longest known context, its probability and share of capitals.

        The probability is not conditional on a word coming next, and leaves out the unigrams.
        """
        context = self.context(tokens)
        start, end, _ = max(context)  # the runs of longer contexts lie later
        if not 0 < end - start <= _FAVOURITE_AMONG:
            return None
        key = min(self._entries[start:end], key=_rank) >> ID_SHIFT << ID_SHIFT
        probability = with_capital = 0.0
        for start, end, backoff in context:
            place = bisect_left(self._entries, key, start, end)
            code = min(self._entries[place] - key, _ABSENT) if place < end else _ABSENT
            probability = probability * backoff + _OWN.item(code)
            with_capital = with_capital * backoff + _OWN_CAPITAL.item(code)
        return key >> ID_SHIFT, probability, with_capital / probability

    def own(self, context: Context, ids: Array) -> Array:
        """Own probabilities by [in any case, with a capital][level, unigrams first][id]."""
        keys = ids.astype(np.uint32) << _ID_SHIFT
        found = np.zeros((MAX_ORDER, len(ids)), np.uint32)
        for level, (start, end, _) in enumerate(context, 1):
            if start < end:
                entries = self.entries[start:end]
                entries.take(entries.searchsorted(keys), None, found[level], "clip")
        found -= keys  # another word's entry leaves a number past the end of the table
        own = _OWN_BOTH.take(found, 1, None, "clip")
        own[:, 0] = self._unigrams_both.take(ids, 1)
        return own

    def _best(self, start: int, end: int, count: int, capital: bool) -> Sequence[int]:
        entries = self.entries[start:end]
        values = (_OWN_IF_CAPITAL if capital else _OWN).take(entries & _CODE_BITS)
        return array("I", (entries.take(largest(values, count)) >> _ID_SHIFT).tolist())

    def _commonest(
        self, low: int, high: int, count: int, capital: bool
    ) -> tuple[Sequence[int], float]:
        """The likeliest ids in a range with no context, and the greatest probability."""
        values = unigrams = self.unigrams[low:high]
        if capital:
            values = self._unigrams_both[1, low:high] + _CAPITAL_FLOOR * values
        best = largest(values, count).tolist()
        ids = array("I", [low + place for place in best])
        return ids, max(map(unigrams.item, best), default=0.0)

    def history(self, tokens: Sequence[str]) -> list[int]:
        """Ids, latest first, as in training: START opens a sentence, and nothing precedes LINE."""
        find, history = self._vocabulary.ids.find, []
        for token in reversed([LINE, *tokens[1 - MAX_ORDER :]]):
            if token in SENTENCE_ENDS:
                history.append(find(START))
            history.append(find(token))
            if token == LINE:
                break
        return history


def level_weights(context: Context) -> list[float]:
    """What each level's own probability is multiplied by, unigrams first."""
    weights = [1.0]
    for _, _, backoff in reversed(context):
        weights.append(weights[-1] * backoff)
    return weights[::-1]


def _buckets(hashes: Array, start: int, end: int) -> tuple[int, Sequence[int]]:
    """For one level: how far to shift a key to get its bucket, and where each bucket begins.

    A search of the whole level would miss the processor's cache at nearly every step.
    """
    level = hashes[start:end]
    shift = max(int(level[-1:].sum()).bit_length() - _BUCKET_BITS, 0)
    lowest = np.arange(1 << _BUCKET_BITS, dtype=np.uint32) << shift
    return shift, np.append(start + level.searchsorted(lowest), end).data


def _rank_if_capital(entry: int) -> float:
    return -float(_OWN_IF_CAPITAL[entry & (_ABSENT - 1)])
