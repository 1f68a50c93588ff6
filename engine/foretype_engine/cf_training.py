"""Builds the tables that `cf.Neighbours` reads."""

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
NEIGHBOURS = 8  # on Wikipedia, 30 saved only 0.2 point more

_BLOCK = 2048  # words compared at once


def train_neighbours(
    first: Array,
    second: Array,
    size: int,
    *,
    max_words: int = MAX_WORDS,
) -> dict[str, Array]:
    """The tables, from the word ids of every adjacent pair; `size` is the vocabulary's."""
    counts = sparse.csr_array((np.ones(len(first), np.float32), (first, second)), (size, size))
    ranked = np.argsort(-np.diff(counts.indptr), kind="stable")
    words, candidates = np.sort(ranked[:max_words]), np.sort(ranked[:MAX_CANDIDATES])
    blocks = np.split(words, range(_BLOCK, len(words), _BLOCK))
    nearest = sparse.vstack([_nearest(counts, block, candidates) for block in blocks], "csr")
    lengths = np.zeros(size + 1, int)
    lengths[words + 1] = np.diff(nearest.indptr)
    return {
        "cf_neighbour_starts": lengths.cumsum().astype(np.min_scalar_type(nearest.nnz)),
        "cf_neighbour_words": candidates[nearest.indices].astype(np.min_scalar_type(size)),
        "cf_neighbour_values": nearest.data.astype(np.float16),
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
    kept: Array = np.where(weighted > THRESHOLD, weighted, 0)
    return kept


def _centred(counts: Any) -> tuple[Any, Any]:
    lengths = np.diff(counts.indptr)
    centred, seen = counts.copy(), counts.sign()
    centred.data -= np.repeat(counts.sum(axis=1) * reciprocal(lengths), lengths)
    return centred, seen


def _nearest(counts: Any, words: Array, candidates: Array) -> Any:
    """A sparse row for each word, with the similarities of its best few candidates."""
    similar = significant(*similarities(counts[words], counts[candidates]))
    similar[words[:, None] == candidates] = 0
    np.put_along_axis(similar, np.argsort(similar, axis=1)[:, :-NEIGHBOURS], 0, axis=1)
    return sparse.csr_array(similar)
