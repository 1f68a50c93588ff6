"""Fits the vectors that `cf_factors.Factors` reads, by stochastic gradient descent.

    P(word | context) ∝ P(word) exp(vector(word) · taste(context))

A taste is a linear map of the context tokens' vectors. Each step takes a batch of places in the
text, and sets the word that stands at each against one shared sample of other words.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from foretype_engine.arrays import Array
from foretype_engine.cf_factors import HISTORY
from foretype_engine.lsa_training import commonest_rows, quantise

# Tuned for savings on the English tuning texts. A hidden layer, separate vectors for contexts and
# successors, 96 dimensions and six tokens of history each gave no more.
DIMENSIONS = 64
MAX_WORDS = 24_000  # with the dimensions, 1.7 MB
_MAX_EXAMPLES = 14_000_000
_MAX_PASSES = 3
_BATCH = 1024
_RIVALS = 192
_RIVAL_FLATTENING = 0.6  # they are drawn in proportion to this power of their frequency
_VECTOR_RATE = 0.3
_MAP_RATE = 0.003
_WARM_UP_STEPS = 50
_NORMALISING = 0.1  # the pull toward probabilities that sum to 1 with no division at query time


def train_factors(
    tokens: Array,
    weights: Array,
    size: int,
    *,
    first_word: int,
    line: int,
    dimensions: int = DIMENSIONS,
    max_words: int = MAX_WORDS,
    advance: Callable[[float], None] = lambda share: None,
) -> dict[str, Array]:
    """The arrays, from each token's id and weight; `size` is the vocabulary's.

    Ids below `first_word` are context only. The text opens with `line`, as each line does.
    `advance` is told each further share of the work that is done.
    """
    random = np.random.default_rng(0)
    rows = commonest_rows(np.bincount(tokens, weights, size), max_words)
    text = rows[tokens]
    batches = _batches(np.where(tokens >= first_word, weights, 0), random)
    fit = _Fit(
        np.bincount(text[batches.ravel()], minlength=int(rows.max()) + 1), dimensions, random
    )
    for step, places in enumerate(batches):
        history = tokens[np.maximum(places[:, None] - np.arange(1, HISTORY + 1), 0)]
        history[np.logical_or.accumulate(history == line, axis=1)] = line
        pace = min(1, (step + 1) / _WARM_UP_STEPS, 2 * (1 - step / len(batches)))
        fit.step(rows[history], text[places], pace)
        advance(1 / len(batches))
    vectors, steps = quantise(fit.vectors)
    return {
        "cf_factor_rows": rows,
        "cf_factor_vectors": vectors,
        "cf_factor_steps": steps,
        "cf_factor_mixing": fit.mixing.value,
        "cf_factor_bias": fit.bias.value,
    }


def _batches(weights: Array, random: np.random.Generator) -> Array:
    """Places in the text, drawn in proportion to their weights and shuffled: one row a batch."""
    count = min(_MAX_EXAMPLES, _MAX_PASSES * int(np.count_nonzero(weights))) // _BATCH * _BATCH
    places = _spread(weights.cumsum(dtype=np.float64), count, random).astype(np.int32)
    random.shuffle(places)
    return places.reshape(-1, _BATCH)


def _spread(cumulative: Array, count: int, random: np.random.Generator) -> Array:
    """One draw from each of `count` equal slices of a distribution, which lessens the noise."""
    points = (np.arange(count) + random.random(count)) / count * cumulative[-1]
    drawn: Array = cumulative[:-1].searchsorted(points, side="right")
    return drawn


class _Adam:
    """An array that follows its gradients by Adam's rule."""

    def __init__(self, value: Array) -> None:
        self.value = value
        self._mean, self._square = np.zeros_like(value), np.zeros_like(value)

    def descend(self, gradient: Array, rate: float) -> None:
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.01 * (gradient**2 - self._square)
        self.value -= rate * self._mean / (np.sqrt(self._square) + 1e-6)


class _Fit:
    def __init__(self, counts: Array, dimensions: int, random: np.random.Generator) -> None:
        self._random = random
        inputs = HISTORY * dimensions
        self.vectors = 0.05 * random.standard_normal((len(counts), dimensions), np.float32)
        self.mixing = _Adam(random.standard_normal((inputs, dimensions), np.float32) / inputs**0.5)
        self.bias = _Adam(np.zeros(dimensions, np.float32))
        self._squares = np.full(len(counts), 1e-3, np.float32)
        shares = (counts + 1e-3) / (counts + 1e-3).sum()
        drawn = shares**_RIVAL_FLATTENING / (shares**_RIVAL_FLATTENING).sum()
        self._drawn = drawn.cumsum()
        # How much of the whole vocabulary's probability one drawn word stands for.
        self._stands_for = (shares / drawn / _RIVALS).astype(np.float32)

    def step(self, history: Array, words: Array, pace: float) -> None:
        rivals = _spread(self._drawn, _RIVALS, self._random)
        inputs = self.vectors[history].reshape(len(words), -1)
        tastes = inputs @ self.mixing.value + self.bias.value
        word_vectors, rival_vectors = self.vectors[words], self.vectors[rivals]

        # A softmax over the word and its rivals, turned in place into the loss's gradient.
        to_word = np.exp(np.einsum("ij,ij->i", tastes, word_vectors)) * self._stands_for[words]
        to_rivals = np.exp(tastes @ rival_vectors.T) * self._stands_for[rivals]
        totals = to_word + to_rivals.sum(axis=1)
        scale = (1 + _NORMALISING * np.log(totals)) / totals
        to_word = (to_word * scale - 1)[:, None]
        to_rivals *= scale[:, None]

        to_tastes = to_word * word_vectors + to_rivals @ rival_vectors
        to_history = (to_tastes @ self.mixing.value.T).reshape(history.size, -1)
        self.mixing.descend(inputs.T @ to_tastes, pace * _MAP_RATE)
        self.bias.descend(to_tastes.sum(axis=0), pace * _MAP_RATE)
        self._descend(
            np.concatenate([history.ravel(), words, rivals]),
            np.concatenate([to_history, to_word * tastes, to_rivals.T @ tastes]),
            pace * _VECTOR_RATE,
        )

    def _descend(self, rows: Array, gradients: Array, rate: float) -> None:
        """Adagrad, with one rate a row, so that rare words learn from their few examples."""
        distinct, places = np.unique(rows, return_inverse=True)
        ones = np.ones(len(rows), np.float32)
        summed = sparse.csc_array((ones, places, np.arange(len(rows) + 1))) @ gradients
        self._squares[distinct] += (summed**2).mean(axis=1)
        self.vectors[distinct] -= summed * (rate / np.sqrt(self._squares[distinct]))[:, None]
