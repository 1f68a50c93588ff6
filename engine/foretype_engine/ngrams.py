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
_FEW = 48  # entries; so many are sorted faster without numpy
_FAVOURITE_AMONG = 200  # entries; among more, none is likely enough to be worth the search
_rank = (255).__and__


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
        self._unigrams_both = np.column_stack([self.unigrams, self._unigram_capitals])
        # Single items come far faster from a memoryview than from an array.
        self._entries = self.entries.data
        self._hashes = arrays["context_hashes"].data
        self._starts = arrays["context_starts"].data
        self._backoffs = arrays["context_backoffs"].data
        self._levels: list[int] = arrays["context_levels"].tolist()
        self._best_of_many = lru_cache(4096)(self._best)
        self.commonest = lru_cache(4096)(self._commonest)

    def context(self, tokens: Sequence[str]) -> Context:
        """What the model knows after these folded tokens. No tokens is the start of a text."""
        return self.context_of(self.history(tokens))

    def context_of(self, history: list[int]) -> Context:
        runs = [_UNSEEN] * (MAX_ORDER - 1)
        key = 0
        for level, word in enumerate(history[: len(self._levels) - 1]):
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

    def likeliest(self, run: Run, low: int, high: int, count: int, capital: bool) -> list[str]:
        """The words in a range of ids that are likeliest after a context, or so with a capital."""
        start, end, _ = run
        if high - low < len(self.unigrams) - self._vocabulary.first_word:
            start = bisect_left(self._entries, low << ID_SHIFT, start, end)
            end = bisect_left(self._entries, high << ID_SHIFT, start, end)
        if end - start > _FEW:
            return self._best_of_many(start, end, count, capital)
        entries = self._entries[start:end].tolist()
        if len(entries) > count:
            entries.sort(key=_rank_if_capital if capital else _rank)
        words = self._vocabulary.words
        return [words[entry >> ID_SHIFT] for entry in entries[:count]]

    def favourite(self, tokens: Sequence[str]) -> tuple[int, float, float] | None:
        """The id most used after the longest known context, its probability and share of capitals.

        The probability is not conditional on a word coming next, and leaves out the unigrams.
        """
        context = self.context(tokens)
        longest = next((run for run in reversed(context) if run.end), None)
        if not longest or longest.end - longest.start > _FAVOURITE_AMONG:
            return None
        key = min(self._entries[longest.start : longest.end], key=_rank) >> ID_SHIFT << ID_SHIFT
        probability = with_capital = 0.0
        for start, end, backoff in context:
            place = bisect_left(self._entries, key, start, end)
            code = min(self._entries[place] - key, _ABSENT) if place < end else _ABSENT
            probability = probability * backoff + _OWN.item(code)
            with_capital = with_capital * backoff + _OWN_CAPITAL.item(code)
        return key >> ID_SHIFT, probability, with_capital / probability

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
        own[:, 0] = self._unigrams_both.take(ids, axis=0).T
        return own

    def _best(self, start: int, end: int, count: int, capital: bool) -> list[str]:
        entries = self.entries[start:end]
        values = (_OWN_IF_CAPITAL if capital else _OWN).take(entries & (_ABSENT - 1))
        words = self._vocabulary.words
        return [words[e >> ID_SHIFT] for e in entries.take(largest(values, count)).tolist()]

    def _commonest(self, low: int, high: int, count: int, capital: bool) -> tuple[list[str], float]:
        """The likeliest words in a range of ids with no context, and the greatest probability."""
        values = unigrams = self.unigrams[low:high]
        if capital:
            values = self._unigram_capitals[low:high] + _CAPITAL_FLOOR * values
        best = largest(values, count).tolist()
        words = self._vocabulary.words
        return [words[low + place] for place in best], max(map(unigrams.item, best), default=0.0)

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


def _rank_if_capital(entry: int) -> float:
    return -float(_OWN_IF_CAPITAL[entry & (_ABSENT - 1)])
