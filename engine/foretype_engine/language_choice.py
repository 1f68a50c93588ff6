"""Follows the language being written, when several are turned on.

The language is the hidden state of a Markov chain. It seldom changes inside a sentence, more often
between two, and each word is evidence by its frequency in each language.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import mul

import numpy as np

from foretype_engine.model import Model
from foretype_engine.text import LINE, MARKS, SENTENCE_ENDS

# Tried on held-back sentences, where values a few times larger or smaller changed little.
_CHANGE_AFTER_WORD = 0.002
_CHANGE_AFTER_SENTENCE = 0.1
_BORROWED = 0.002  # any language may quote another's word, at this share of its frequency there
_UNKNOWN = 1e-8  # the frequency of a word that a model lacks
_FIRST_PREFERRED = 3.0  # the odds for the first language, before anything has been written

Belief = list[float]


class LanguageChoice:
    def __init__(self, models: Sequence[Model]) -> None:
        self._vocabularies = [model.vocabulary for model in models]
        # A prefix is a range of ids, so the frequency of its words is a difference of two sums.
        counted = models if len(models) > 1 else ()
        self._sums = [np.append(0, m.ngrams.unigrams.cumsum(dtype=float)).data for m in counted]
        self._opening = _loosened([_FIRST_PREFERRED] + [1.0] * (len(models) - 1), 0)
        self._of_word = lru_cache(256)(self._word_likelihoods)
        self._read: tuple[Sequence[str], Belief] = (), self._opening

    def pick(self, tokens: Sequence[str], prefix: str) -> int:
        """The number of the likeliest model, after folded tokens and the start of a word."""
        if not self._sums:
            return 0
        if tokens != self._read[0]:
            self._read = tokens, self._after(tokens)
        belief = self._read[1]
        if prefix:
            spans = [vocabulary.span(prefix) for vocabulary in self._vocabularies]
            belief = [*map(mul, belief, self._likelihoods(spans))]
        return belief.index(max(belief))

    def learn(self, tokens: Iterable[str]) -> None:
        """An empty field will be taken to go on in the language of these settled tokens."""
        if self._sums:
            self._opening = self._after([*tokens, LINE])
            self._read = (), self._opening

    def _after(self, tokens: Iterable[str]) -> Belief:
        belief = self._opening
        for token in tokens:
            if token in SENTENCE_ENDS:
                belief = _loosened(belief, _CHANGE_AFTER_SENTENCE)
            elif token not in MARKS:
                belief = _loosened([*map(mul, belief, self._of_word(token))], _CHANGE_AFTER_WORD)
        return belief

    def _word_likelihoods(self, word: str) -> list[float]:
        ids = [vocabulary.ids.get(word) for vocabulary in self._vocabularies]
        return self._likelihoods([(0, 0) if i is None else (i, i + 1) for i in ids])

    def _likelihoods(self, spans: list[tuple[int, int]]) -> list[float]:
        """In each language, that of a word in a span of its vocabulary."""
        found = [
            sums[high] - sums[low] for sums, (low, high) in zip(self._sums, spans, strict=True)
        ]
        floor = _BORROWED * max(found) + _UNKNOWN
        return [own + floor for own in found]


def _loosened(weights: list[float], change: float) -> Belief:
    """The belief in proportion to the weights, after a chance for the language to change."""
    kept, shared = (1 - change) / sum(weights), change / len(weights)
    return [kept * weight + shared for weight in weights]
