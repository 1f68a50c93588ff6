"""Latent semantic analysis at query time: how well a word fits the words before it.

Training factors the weighted word-by-sentence matrix as A ≈ U S Vᵀ. A word's topic vector is its
row of U S, and two words are as similar as the cosine of their vectors. The methods are those of
Miller and Wolf, "Word Completion with Latent Semantic Analysis".
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ids = Sequence[int] | NDArray[np.integer[Any]]

# The paper draws its staircase without giving the values. Ours has three steps of equal width.
STAIRS = 3

# The weight of a context word, from its distance x to the caret (0 is nearest) among n words.
WEIGHTINGS: dict[str, Callable[[NDArray[Any], int], NDArray[Any]]] = {
    "none": lambda x, n: np.ones(n),
    "linear": lambda x, n: 1 - x / n,
    "hyperbolic": lambda x, n: 1 / (x + 1),
    "stepwise": lambda x, n: 1 - (STAIRS * x // n) / STAIRS,
}


def context_weights(weighting: str, length: int) -> Floats:
    """The weights of a context's words, oldest first."""
    return WEIGHTINGS[weighting](np.arange(length)[::-1], length).astype(np.float32)


def unit(vector: Floats) -> Floats:
    """The vector at length one. Zero stays zero, so that it is similar to nothing."""
    length = float(vector @ vector) ** 0.5
    return vector / np.float32(length) if length else vector


class Topics:
    """The topic vectors of a model's words, by word id. Words too rare for one share row 0."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._rows = arrays["lsa_rows"]
        self._vectors = arrays["lsa_vectors"]  # int8; times its scale, a row has length one
        self._scales: Floats = arrays["lsa_scales"]
        self._lengths: Floats = arrays["lsa_lengths"]  # of the rows of U S
        self._weights: Floats = arrays["lsa_weights"]  # 1 - entropy: near 0 for "the"
        self._singular: Floats = arrays["lsa_singular"]

    @property
    def dimensions(self) -> int:
        return len(self._singular)

    def retain(self, dimensions: int) -> "Topics":
        """The same space cut down to its strongest dimensions: the paper's r."""
        if dimensions >= self.dimensions:
            return self
        vectors = self._vectors[:, :dimensions]
        norms = _row_norms(vectors, np.ones(dimensions, np.float32))
        return Topics(
            {
                "lsa_rows": self._rows,
                "lsa_vectors": vectors,
                "lsa_scales": reciprocal(norms),
                "lsa_lengths": self._lengths * self._scales * norms,
                "lsa_weights": self._weights,
                "lsa_singular": self._singular[:dimensions],
            }
        )

    def vectors(self, words: Ids | slice) -> Floats:
        """One row of length one for each word, or of zeros where it has no vector."""
        rows = self._rows[words]
        vectors: Floats = self._vectors.take(rows, axis=0) * self._scales[rows, None]
        return vectors

    def cosines(self, words: Ids | slice, direction: Floats) -> Floats:
        """The cosine of each word with a direction of length one."""
        rows = self._rows[words]
        products: Floats = self._vectors.take(rows, axis=0).astype(np.float32) @ direction
        return products * self._scales.take(rows)

    def context(self, words: Ids) -> Floats:
        """The direction of the words before the caret, oldest first, for the default engine."""
        rows = self._rows[words]
        return unit(self._sum(rows, self._weights.take(rows) ** 2))

    def sum_of_similarities(self, context: Ids, weighting: str) -> Floats:
        """The vector whose `cosines` are the paper's SOS scores, Σ cos(k, cᵢ) f(|C| - i).

        A cosine is linear in a unit vector, so one weighted sum stands for all |C| comparisons.
        """
        return self._sum(self._rows[context], context_weights(weighting, len(context)))

    def fold_document(self, words: Ids) -> Floats:
        """The row of V that a new document would have: dᵀ U S⁻¹, with d weighted as in training."""
        rows, counts = np.unique(self._rows[words], return_counts=True)
        cells = np.log2(1 + counts, dtype=np.float32) * self._weights[rows]
        return self._sum(rows, cells * self._lengths[rows]) / self._singular**2

    def fold_word(self, documents: Iterable[tuple[Ids, int]]) -> Floats:
        """The direction of a new word: its row of A, times V.

        Each document comes as its known words and the number of times it holds the new one.
        Nothing in the model changes, so folding in any number of words can't degrade it.
        """
        total = np.zeros(self.dimensions, np.float32)
        for words, count in documents:
            total += np.float32(np.log2(1 + count)) * self.fold_document(words)
        return unit(total)

    def document_cosines(self, words: Ids | slice, document: Floats) -> Floats:
        """The paper's CAP scores. Words and documents meet half-way, as U √S and V √S."""
        direction = unit(document * np.sqrt(self._singular)) / np.sqrt(self._singular)
        return self.cosines(words, direction) * self._halfway_scales.take(self._rows[words])

    @cached_property
    def _halfway_scales(self) -> Floats:
        return reciprocal(_row_norms(self._vectors, 1 / self._singular) * self._scales)

    def _sum(self, rows: NDArray[Any], weights: Floats) -> Floats:
        total: Floats = (weights * self._scales.take(rows)) @ self._vectors.take(rows, axis=0)
        return total


def _row_norms(vectors: NDArray[Any], column_weights: Floats) -> Floats:
    norms: Floats = np.sqrt(np.einsum("ij,ij,j->i", vectors, vectors, column_weights, dtype="f4"))
    return norms


def reciprocal(values: NDArray[Any]) -> Floats:
    """1 / x, with 0 for 0."""
    result = np.zeros(values.shape, np.float32)
    np.divide(1, values, out=result, where=values > 0)
    return result
