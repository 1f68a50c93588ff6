"""The two papers' own predictors, each on its own, over the model that the default engine uses."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from foretype_engine.arrays import Array
from foretype_engine.cf import Neighbours
from foretype_engine.errors import EngineError
from foretype_engine.lsa import SENTENCES, WEIGHTINGS, Topics
from foretype_engine.model import Model
from foretype_engine.vocabulary import Vocabulary

NAMES = ("lsa-sos", "lsa-cap", "cf", "bigram")

# The LSA paper's best.
CONTEXT_LENGTH = 30
WEIGHTING = "step"


class Scorer(Protocol):
    def scores(self, context: Sequence[int], lo: int, hi: int) -> Array:
        """A score for each word id from `lo` up to `hi`, or NaN for a word not to offer."""


def build(
    name: str,
    model: Model,
    *,
    context_length: int = CONTEXT_LENGTH,
    dimensions: int | None = None,
    weighting: str = WEIGHTING,
) -> Scorer:
    """One of NAMES. The settings are the LSA paper's ℓ, r (None: all that the model has) and f."""
    if name not in NAMES:
        raise EngineError(f"no engine named {name!r}")
    if weighting not in WEIGHTINGS:
        raise EngineError(f"the weighting must be one of {', '.join(WEIGHTINGS)}")
    if context_length < 1 or (dimensions is not None and dimensions < 1):
        raise EngineError("the context length and the dimensions must be at least 1")
    if name in ("cf", "bigram"):
        return Pairs(model, Neighbours(model.arrays) if name == "cf" else None)
    topics = Topics(model.arrays, SENTENCES)
    topics = topics.retain(dimensions or topics.dimensions)
    return Semantic(model, topics, context_length, weighting if name == "lsa-sos" else None)


class Semantic:
    """Miller and Wolf: sum of similarities or, with no weighting, context as pseudo-document."""

    def __init__(self, model: Model, topics: Topics, length: int, weighting: str | None) -> None:
        self._topics, self._length, self._weighting = topics, length, weighting
        self._ties = tie_breaks(model.vocabulary)

    def scores(self, context: Sequence[int], lo: int, hi: int) -> Array:
        topics, words, context = self._topics, slice(lo, hi), list(context[-self._length :])
        if self._weighting:
            similar = topics.cosines(words, topics.sum_of_similarities(context, self._weighting))
        else:
            similar = topics.document_cosines(words, topics.fold_document(context))
        scores: Array = similar + self._ties[words]
        return scores


class Pairs:
    """Ghosh, Rana and Tomar: the frequency after the previous word, with or without estimates.

    Their equation 5 divides by the previous word's count, which is the same for every candidate.
    """

    def __init__(self, model: Model, neighbours: Neighbours | None) -> None:
        self._model, self._neighbours = model, neighbours
        self._ties = tie_breaks(model.vocabulary)
        self._previous: int | None = None
        self._scores = self._ties

    def scores(self, context: Sequence[int], lo: int, hi: int) -> Array:
        previous = context[-1] if len(context) else None
        if previous != self._previous:
            self._previous = previous
            self._scores = self._ties + (0 if previous is None else self._frequencies(previous))
        return self._scores[lo:hi]

    def _frequencies(self, previous: int) -> Array:
        size, successors = len(self._ties), self._model.successors
        if self._neighbours:
            return self._neighbours.frequencies(previous, successors, size)
        frequencies = np.full(size, np.nan)
        words, counts = successors(previous)
        frequencies[words] = counts
        return frequencies


def tie_breaks(vocabulary: Vocabulary) -> Array:
    """Too small to outweigh a real score: equals, as with no context, go by word frequency."""
    ranks = np.argsort(np.argsort(vocabulary.counts, kind="stable"))
    return 1e-7 * ranks / len(ranks)
