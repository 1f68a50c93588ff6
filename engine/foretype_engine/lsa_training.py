"""Builds the topic vectors that `lsa.Topics` reads."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from foretype_engine.lsa import Floats, reciprocal

DIMENSIONS = 96
MAX_WORDS = 36_000  # with the dimensions, 3.5 MB

_PASSES = 4
_SPARE_DIMENSIONS = 16  # the last directions of a subspace iteration are the slowest to settle
_BLOCK_CELLS = 1 << 24  # of the dense document-by-dimension product that is held at one time
_NOISE = 1e-5  # eigenvalues below this share of the largest are rounding errors


def train_topics(
    words: NDArray[Any],
    documents: NDArray[Any],
    size: int,
    *,
    dimensions: int = DIMENSIONS,
    max_words: int = MAX_WORDS,
) -> dict[str, NDArray[Any]]:
    """Topic vectors from each token's word id and document number; `size` is the vocabulary's."""
    frequencies = np.bincount(words, minlength=size)
    kept = np.argsort(-frequencies, kind="stable")[: min(max_words, np.count_nonzero(frequencies))]
    rows = np.zeros(size, np.min_scalar_type(len(kept)))
    rows[kept] = np.arange(1, len(kept) + 1)
    matrix, weights = weighted_matrix(rows[words], documents, len(kept) + 1)
    vectors, singular = decompose(matrix, dimensions)
    quantised = np.rint(vectors * (127 * reciprocal(np.abs(vectors).max(1, initial=0)))[:, None])
    return {
        "lsa_rows": rows,
        "lsa_vectors": quantised.astype(np.int8),
        "lsa_scales": reciprocal(np.linalg.norm(quantised, axis=1)),
        "lsa_lengths": np.linalg.norm(vectors, axis=1),
        "lsa_weights": weights,
        "lsa_singular": singular,
    }


def weighted_matrix(rows: NDArray[Any], documents: NDArray[Any], size: int) -> tuple[Any, Floats]:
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


def decompose(matrix: Any, dimensions: int) -> tuple[Floats, Floats]:
    """U S and S of the words, by subspace iteration on A Aᵀ.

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
    return image @ (rotation[:, :dimensions] / singular), singular


def _orthonormal(columns: Floats) -> Floats:
    """An orthonormal basis of the same span. Several times as quick as QR on so tall a matrix."""
    wide = columns.astype(np.float64)
    values, rotation = _eigen(wide.T @ wide, _NOISE**2)
    return columns @ (rotation / np.sqrt(values))


def _eigen(symmetric: NDArray[Any], floor: float) -> tuple[Floats, Floats]:
    """The eigenvalues above `floor` times the largest, in falling order, and their vectors."""
    values, vectors = np.linalg.eigh(symmetric)
    order = np.flatnonzero(values > floor * values.max(initial=0))[::-1]
    return values[order].astype(np.float32), vectors[:, order].astype(np.float32)
