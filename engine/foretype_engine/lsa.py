"""Latent semantic analysis at query time: how well a word fits the words before it.

Training factors a weighted word-by-document matrix as A ≈ U S Vᵀ, and two words are as similar as
the cosine of their vectors. The methods are those of Miller and Wolf, "Word Completion with Latent
Semantic Analysis". A model holds two such spaces:

- SENTENCES is theirs. Each sentence is a document, and a word's vector is its row of U S.
- PASSAGES is the default engine's. Longer documents bring out the topic and not the syntax, which
  the n-grams know already, and rows of U keep the few strongest axes from drowning the rest.
"""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cached_property

import numpy as np

from foretype_engine.arrays import Array, Arrays

Ids = Sequence[int] | Array

PASSAGES = "lsa_passages"
SENTENCES = "lsa_sentences"

# The paper draws its staircase without giving the values. Ours has three steps of equal width.
STAIRS = 3

# The weight of a context word, from its distance x to the caret (0 is nearest) among n words.
WEIGHTINGS: dict[str, Callable[[Array, int], Array]] = {
    "constant": lambda x, n: np.ones(n),
    "linear": lambda x, n: 1 - x / n,
    "hyperbolic": lambda x, n: 1 / (x + 1),
    "step": lambda x, n: 1 - (STAIRS * x // n) / STAIRS,
}


def context_weights(weighting: str, length: int) -> Array:
    """The weights of a context's words, oldest first."""
    return WEIGHTINGS[weighting](np.arange(length)[::-1], length).astype(np.float32)


def unit(vector: Array) -> Array:
    """The vector at length one. Zero stays zero, so that it is similar to nothing."""
    length = float(vector.dot(vector)) ** 0.5
    return vector / np.float32(length) if length else vector


class Topics:
    """The topic vectors of a model's words, by word id. Words too rare for one share row 0."""

    def __init__(self, arrays: Arrays, space: str = PASSAGES) -> None:
        self._rows = arrays[f"{space}_rows"]
        self._vectors = arrays[f"{space}_vectors"]  # int8; times its scale, a row has length one
        self._scales = arrays[f"{space}_scales"]
        self._lengths = arrays[f"{space}_lengths"]  # of the vectors before that
        self._weights = arrays[f"{space}_weights"]  # 1 - entropy: near 0 for "the"
        self._singular = arrays[f"{space}_singular"]
        self._stretch = arrays[f"{space}_stretch"]  # what U was multiplied by: S, or ones

    @property
    def dimensions(self) -> int:
        return len(self._singular)

    def retain(self, dimensions: int) -> "Topics":
        """The same space cut down to its strongest dimensions: the paper's r."""
        if dimensions >= self.dimensions:
            return self
        cut = copy(self)
        vars(cut).pop("_halfway_scales", None)
        cut._vectors = np.ascontiguousarray(self._vectors[:, :dimensions])
        cut._singular, cut._stretch = self._singular[:dimensions], self._stretch[:dimensions]
        norms = _row_norms(cut._vectors, np.ones(dimensions, np.float32))
        cut._scales, cut._lengths = reciprocal(norms), self._lengths * self._scales * norms
        return cut

    def vectors(self, words: Ids | slice) -> Array:
        """One row of length one for each word, or of zeros where it has no vector."""
        rows = self._rows[words]
        vectors: Array = self._vectors.take(rows, axis=0) * self._scales[rows, None]
        return vectors

    def cosines(self, words: Ids | slice, direction: Array) -> Array:
        """The cosine of each word with a direction of length one, or with each row of several."""
        rows = self._rows[words]
        cosines: Array = direction.dot(self._vectors.take(rows, 0).astype(np.float32).T)
        cosines *= self._scales.take(rows)
        return cosines

    def context(self, words: Ids) -> Array:
        """The direction of the words before the caret, oldest first, for the default engine."""
        rows = self._rows.take(words)
        weights = self._weights.take(rows)
        return unit(self._sum(rows, weights * weights))

    def sum_of_similarities(self, context: Ids, weighting: str) -> Array:
        """The vector whose `cosines` are the paper's SOS scores, Σ cos(k, cᵢ) f(|C| - i).

        A cosine is linear in a unit vector, so one weighted sum stands for all |C| comparisons.
        """
        return self._sum(self._rows[context], context_weights(weighting, len(context)))

    def fold_document(self, words: Ids) -> Array:
        """The row of V that a new document would have: dᵀ U S⁻¹, with d weighted as in training."""
        rows, counts = np.unique(self._rows[words], return_counts=True)
        cells = np.log2(1 + counts, dtype=np.float32) * self._weights[rows]
        folded: Array = self._sum(rows, cells * self._lengths[rows])
        folded /= self._stretch * self._singular
        return folded

    def fold_word(self, documents: Iterable[tuple[Ids, int]]) -> Array:
        """The direction of a new word: its row of U would be its row of A, times V S⁻¹.

        Each document comes as its known words and the number of times it holds the new one.
        Nothing in the model changes, so folding in any number of words can't degrade it.
        """
        total = np.zeros(self.dimensions, np.float32)
        for words, count in documents:
            total += np.float32(np.log2(1 + count)) * self.fold_document(words)
        return unit(total * self._stretch / self._singular)

    def document_cosines(self, words: Ids | slice, document: Array) -> Array:
        """The paper's CAP scores. Words and documents meet half-way, as U √S and V √S."""
        root = np.sqrt(self._singular)
        halfway = document * root
        halfway *= reciprocal(np.linalg.norm(halfway, axis=-1, keepdims=True))
        cosines = self.cosines(words, halfway * root / self._stretch)
        cosines *= self._halfway_scales[self._rows[words]]
        return cosines

    @cached_property
    def _halfway_scales(self) -> Array:
        """What brings each unit vector back to length one once it is stretched to U √S."""
        norms = _row_norms(self._vectors, self._singular / self._stretch**2)
        return reciprocal(norms * self._scales)

    def _sum(self, rows: Array, weights: Array) -> Array:
        vectors = self._vectors.take(rows, 0).astype(np.float32)
        total: Array = (weights * self._scales.take(rows)).dot(vectors)
        return total


def _row_norms(vectors: Array, column_weights: Array) -> Array:
    norms: Array = np.sqrt(np.einsum("ij,ij,j->i", vectors, vectors, column_weights, dtype="f4"))
    return norms


def reciprocal(values: Array) -> Array:
    """1 / x, with 0 for 0."""
    result = np.zeros(values.shape, np.float32)
    np.divide(1, values, out=result, where=values > 0)
    return result
