"""Builds the topic vectors that `lsa.Topics` reads."""

from typing import Any

import numpy as np
from scipy import sparse

from foretype_engine.arrays import Array
from foretype_engine.lsa import PASSAGES, SENTENCES, reciprocal

# Tuned for savings on the English tuning texts, where 96 dimensions gave no more than 48, and
# passages gave twice what sentences did. Each space then takes 2 MB.
DIMENSIONS = 48
MAX_WORDS = 32_000
PASSAGE_WORDS = 100

_PASSES = 4
_SPARE_DIMENSIONS = 16  # the last directions of a subspace iteration are the slowest to settle
_BLOCK_CELLS = 1 << 24  # of the dense document-by-dimension product that is held at one time
_NOISE = 1e-5  # eigenvalues below this share of the largest are rounding errors


def train_topics(
    words: Array,
    sentences: Array,
    size: int,
    *,
    dimensions: int = DIMENSIONS,
    max_words: int = MAX_WORDS,
) -> dict[str, Array]:
    """Both spaces, from each token's word id and sentence number; `size` is the vocabulary's."""
    passages = np.arange(len(words), dtype=np.int32) // PASSAGE_WORDS
    return {
        **train_space(SENTENCES, words, sentences, size, dimensions, max_words),
        **train_space(PASSAGES, words, passages, size, dimensions, max_words),
    }


def train_space(
    space: str, words: Array, documents: Array, size: int, dimensions: int, max_words: int
) -> dict[str, Array]:
    rows = commonest_rows(np.bincount(words, minlength=size), max_words)
    matrix, weights = weighted_matrix(rows[words], documents, int(rows.max()) + 1)
    axes, singular = decompose(matrix, dimensions)
    stretch = singular if space == SENTENCES else np.ones_like(singular)
    vectors = axes * stretch
    quantised, _ = quantise(vectors)
    return {
        f"{space}_rows": rows,
        f"{space}_vectors": quantised,
        f"{space}_scales": reciprocal(np.linalg.norm(quantised, axis=1)),
        f"{space}_lengths": np.linalg.norm(vectors, axis=1),
        f"{space}_weights": weights,
        f"{space}_singular": singular,
        f"{space}_stretch": stretch,
    }


def commonest_rows(frequencies: Array, max_words: int) -> Array:
    """For each word id, its rank from 1 up if it is among the commonest, else 0."""
    kept = np.argsort(-frequencies, kind="stable")[: min(max_words, np.count_nonzero(frequencies))]
    rows = np.zeros(len(frequencies), np.min_scalar_type(len(kept)))
    rows[kept] = np.arange(1, len(kept) + 1)
    return rows


def quantise(vectors: Array) -> tuple[Array, Array]:
    """Rows of bytes, and the size of each row's step."""
    steps = np.abs(vectors).max(axis=1, initial=0) / 127
    return np.rint(vectors * reciprocal(steps)[:, None]).astype(np.int8), steps


def weighted_matrix(rows: Array, documents: Array, size: int) -> tuple[Any, Array]:
    """The document-by-word matrix under log-entropy weighting, and each word's global weight.

    A cell is log₂(1 + count) times 1 + Σ p log p / log n, where p is the share of the word's
    occurrences in each of the n documents. Word 0 is left empty.
    """
    count = int(documents.max(initial=0)) + 1
    known = rows > 0
    cells = np.ones(np.count_nonzero(known), np.float32)
    matrix = sparse.csr_array((cells, (documents[known], rows[known])), shape=(count, size))
    shares = matrix.data / np.bincount(matrix.indices, matrix.data, size)[matrix.indices]
    entropy = -np.bincount(matrix.indices, shares * np.log(shares), size)
    weights = (1 - entropy / np.log(max(count, 2))).clip(0).astype(np.float32)
    matrix.data = np.log2(1 + matrix.data) * weights[matrix.indices]
    return matrix, weights


def decompose(matrix: Any, dimensions: int) -> tuple[Array, Array]:
    """U and S, by subspace iteration on A Aᵀ.

    The libraries' truncated SVDs also hold V, a dense row for each of millions of sentences.
    """
    documents, size = matrix.shape
    width = min(dimensions + _SPARE_DIMENSIONS, size, documents)
    step = max(_BLOCK_CELLS // width, size)
    blocks = [matrix[start : start + step] for start in range(0, documents, step)]
    image = np.random.default_rng(0).standard_normal((size, width), np.float32)
    for _ in range(_PASSES + 1):
        basis = _orthonormal(image)
        image = sum((block.T @ (block @ basis) for block in blocks), np.zeros_like(basis))
    values, rotation = _eigen(basis.T @ image, _NOISE)
    singular = np.sqrt(values[:dimensions])
    return image @ (rotation[:, :dimensions] / singular**2), singular


def _orthonormal(columns: Array) -> Array:
    """An orthonormal basis of the same span. Several times as quick as QR on so tall a matrix."""
    wide = columns.astype(np.float64)
    values, rotation = _eigen(wide.T @ wide, _NOISE**2)
    basis: Array = columns @ (rotation / np.sqrt(values))
    return basis


def _eigen(symmetric: Array, floor: float) -> tuple[Array, Array]:
    """The eigenvalues above `floor` times the largest, in falling order, and their vectors."""
    values, vectors = np.linalg.eigh(symmetric)
    order = np.flatnonzero(values > floor * values.max(initial=0))[::-1]
    return values[order].astype(np.float32), vectors[:, order].astype(np.float32)
