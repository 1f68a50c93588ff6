"""Every expected value is worked out on paper from this table of pair frequencies.

     w  x  y  z   mean
a    5  3  1  .    3
b    6  2  2  6    4
c    1  3  5  3    3
d    4  1  .  1    2
"""

from math import sqrt

import numpy as np
from pytest import approx
from scipy import sparse

from foretype_engine.cf import Neighbours
from foretype_engine.cf_training import significant, similarities, train_neighbours

A, B, C, D, W, X, Y, Z = range(8)
COUNTS = np.zeros((8, 8), np.float32)
COUNTS[:4, 4:] = [[5, 3, 1, 0], [6, 2, 2, 6], [1, 3, 5, 3], [4, 1, 0, 1]]

# Centred, over the shared successors: a = (2, 0, -2), b = (2, -2, -2); a = (2, 0), d = (2, -1).
A_WITH_B = 8 / sqrt(8 * 12)
A_WITH_D = 4 / sqrt(4 * 5)


def successors(word):
    words = np.flatnonzero(COUNTS[word])
    return words, COUNTS[word, words]


def trained(**options):
    first, second = np.nonzero(COUNTS)
    times = COUNTS[first, second].astype(int)
    return Neighbours(train_neighbours(first.repeat(times), second.repeat(times), 8, **options))


def test_pearson_correlation_runs_over_shared_successors():
    counts = sparse.csr_array(COUNTS)
    correlation, overlap = similarities(counts[[A]], counts[[A, B, C, D, W]])
    assert correlation[0] == approx([1, A_WITH_B, -1, A_WITH_D, 0])
    assert overlap[0] == approx([3, 3, 3, 2, 0])


def test_significance_weight_grows_with_the_overlap_up_to_thirty():
    assert significant(np.full(4, 0.6), np.array([10, 15, 30, 90])) == approx([0.2, 0.3, 0.6, 0.6])


def test_neighbours_are_those_above_the_threshold():
    assert significant(np.array([-0.9, 0.069, 0.071]), np.full(3, 30)) == approx([0, 0, 0.071])
    # b has 0.816 × 3/30 = 0.082, and d only 0.894 × 2/30 = 0.060. No word is its own neighbour.
    words, weights = trained().of(A)
    assert words.tolist() == [B]
    assert weights == approx([A_WITH_B * 3 / 30], rel=1e-3)


def test_missing_frequency_is_the_mean_plus_the_neighbours_deviation():
    neighbours = Neighbours(
        {
            "cf_neighbour_starts": np.array([0, 2]),
            "cf_neighbour_words": np.array([B, D]),
            "cf_neighbour_values": np.array([0.5, 0.25]),
        }
    )
    frequencies = neighbours.frequencies(A, successors, 8)
    # 3 + (0.5 × (6 - 4) + 0.25 × (1 - 2)) / 0.75 = 4, and the counted pairs stay as they are.
    assert frequencies[[W, X, Y, Z]] == approx([5, 3, 1, 4])
    # No neighbour has this one: 3 + (0.5 × (0 - 4) + 0.25 × (0 - 2)) / 0.75.
    assert frequencies[B] == approx(-1 / 3, rel=1e-5)


def test_word_with_no_neighbours_keeps_its_counts():
    assert trained().frequencies(C, successors, 8) == approx(COUNTS[C])
    assert not trained().frequencies(Z, successors, 8).any()


def test_corpus_of_one_word_trains():
    nothing = np.zeros(0, np.int32)
    assert not len(Neighbours(train_neighbours(nothing, nothing, 1)).of(0)[0])
