"""Builds the tables that `cf.Neighbours` reads."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from scipy import sparse

from foretype_engine.arrays import Array
from foretype_engine.lsa import reciprocal

# The paper's η. Its δ = 0.2 can't be a number of shared successors, so we use 30.
THRESHOLD = 0.07
FULL_OVERLAP = 30

MAX_WORDS = 8_000  # that get neighbours, by frequency
MAX_CANDIDATES = 2_000  # that can be neighbours
NEIGHBOURS = 8
ESTIMATES = 8

_BLOCK_CELLS = 1 << 22


def train_neighbours(
    first: Array,
    second: Array,
    size: int,
    *,
    max_words: int = MAX_WORDS,
    max_candidates: int = MAX_CANDIDATES,
    neighbours: int = NEIGHBOURS,
) -> dict[str, Array]:
    """The tables, from the word ids of every adjacent pair; `size` is the vocabulary's."""
    counts = sparse.csr_array((np.ones(len(first), np.float32), (first, second)), (size, size))
    ranked = np.argsort(-np.diff(counts.indptr), kind="stable")
    words, candidates = np.sort(ranked[:max_words]), np.sort(ranked[:max_candidates])
    similar = _largest(_similar_blocks(counts, words, candidates), neighbours)
    estimates = _largest(_estimate_blocks(counts, words, candidates, similar), ESTIMATES)
    return {
        **_table("cf_neighbour", similar, words, candidates, size),
        **_table("cf_estimate", estimates, words, np.arange(size), size),
    }


def similarities(rows: Any, others: Any) -> tuple[Array, Array]:
    """Pearson's correlation of each row with each other row, and how many successors they share.

    The sums run over the shared successors, and each row is centred on the mean of all its own.
    """
    (left, left_seen), (right, right_seen) = _centred(rows), _centred(others)
    spread = (left**2 @ right_seen.T).toarray() * (left_seen @ (right**2).T).toarray()
    correlation = (left @ right.T).toarray() * reciprocal(np.sqrt(spread))
    return correlation, (left_seen @ right_seen.T).toarray()


def significant(correlation: Array, overlap: Array) -> Array:
    """Equations 2 and 3: discount what rests on few shared successors, and drop what is weak."""
    weighted = correlation * np.minimum(overlap, FULL_OVERLAP) / FULL_OVERLAP
    return np.where(weighted > THRESHOLD, weighted, 0)


def _centred(counts: Any) -> tuple[Any, Any]:
    lengths = np.diff(counts.indptr)
    centred, seen = counts.copy(), counts.sign()
    centred.data -= np.repeat(counts.sum(axis=1) * reciprocal(lengths), lengths)
    return centred, seen


def _similar_blocks(counts: Any, words: Array, candidates: Array) -> Iterator[Array]:
    others = counts[candidates]
    for block in _blocks(len(words), len(candidates)):
        similar = significant(*similarities(counts[words[block]], others))
        similar[words[block, None] == candidates] = 0
        yield similar


def _estimate_blocks(counts: Any, words: Array, candidates: Array, similar: Any) -> Iterator[Array]:
    following, shares = _normalised(counts[candidates]), _normalised(similar)
    for block in _blocks(len(words), counts.shape[1]):
        estimates = (shares[block] @ following).toarray()
        estimates[counts[words[block]].nonzero()] = 0
        yield estimates


def _normalised(matrix: Any) -> Any:
    return sparse.diags_array(reciprocal(matrix.sum(axis=1))) @ matrix


def _blocks(rows: int, columns: int) -> Iterator[slice]:
    step = max(_BLOCK_CELLS // columns, 1)
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))


def _largest(blocks: Iterable[Array], count: int) -> Any:
    """The blocks as one sparse matrix that keeps the `count` largest values of each row."""
    parts = []
    for block in blocks:
        kept = min(count, block.shape[1])
        columns = np.sort(np.argpartition(-block, kept - 1, axis=1)[:, :kept], axis=1)
        values = np.take_along_axis(block, columns, axis=1)
        starts = np.arange(len(block) + 1) * kept
        parts.append(sparse.csr_array((values.ravel(), columns.ravel(), starts), block.shape))
    matrix = sparse.vstack(parts, format="csr")
    matrix.eliminate_zeros()
    return matrix


def _table(name: str, matrix: Any, rows: Array, columns: Array, size: int) -> dict[str, Array]:
    lengths = np.zeros(size + 1, np.uint32)
    lengths[rows + 1] = np.diff(matrix.indptr)
    return {
        f"{name}_starts": lengths.cumsum().astype(np.min_scalar_type(matrix.nnz)),
        f"{name}_words": columns[matrix.indices].astype(np.min_scalar_type(size)),
        f"{name}_values": matrix.data.astype(np.float16),
    }
