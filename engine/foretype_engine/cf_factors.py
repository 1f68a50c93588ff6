"""Collaborative filtering by latent factors: the form of it that helps the default engine most.

Neighbourhoods compare one word's successors with another's. Here the whole table of contexts and
successors is factored instead, as recommender systems factor users and items. That gives an
estimate for every pair, seen or not, and a context can be several tokens long.
"""

import numpy as np

from foretype_engine.arrays import Array, Arrays

HISTORY = 4  # tokens


class Factors:
    """A vector for each common token. The rare ones share row 0."""

    def __init__(self, arrays: Arrays) -> None:
        self._rows = arrays["cf_factor_rows"]
        self._vectors = arrays["cf_factor_vectors"]  # int8, in multiples of the row's step
        self._steps = arrays["cf_factor_steps"]
        self._mixing = arrays["cf_factor_mixing"]
        self._bias = arrays["cf_factor_bias"]

    def context(self, history: list[int]) -> Array:
        """The taste of a context, from its token ids, latest first and back to the line's start."""
        rows = self._rows.take((history + history[-1:] * HISTORY)[:HISTORY])
        vectors = self._vectors.take(rows, 0).astype(np.float32).ravel()
        vectors *= self._steps.take(rows).repeat(self._vectors.shape[1])
        taste: Array = vectors.dot(self._mixing)
        taste += self._bias
        return taste

    def affinities(self, words: Array | slice, taste: Array) -> Array:
        """An estimate of log(P(word | context) / P(word)) for each word."""
        rows = self._rows[words]
        affinities: Array = self._vectors.take(rows, 0).astype(np.float32).dot(taste)
        affinities *= self._steps.take(rows)
        return affinities
