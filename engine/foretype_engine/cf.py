"""Collaborative filtering at query time: what may follow a word, judging by words like it.

The method is that of Ghosh, Rana and Tomar, "Word Prediction using Collaborative Filtering
Algorithm". A word "rates" each of its successors with the frequency of the pair, and its
neighbours are the words whose ratings correlate with its own.
"""

from collections.abc import Callable

import numpy as np

from foretype_engine.arrays import Array, Arrays

Row = tuple[Array, Array]
"""Word ids in rising order, and a number for each."""


class Neighbours:
    def __init__(self, arrays: Arrays) -> None:
        self._starts = arrays["cf_neighbour_starts"]
        self._words = arrays["cf_neighbour_words"]
        self._similarities = arrays["cf_neighbour_values"]

    def of(self, word: int) -> Row:
        """The word's neighbours and their weighted similarities."""
        start, end = self._starts[word : word + 2]
        return self._words[start:end], self._similarities[start:end].astype(np.float32)

    def frequencies(self, word: int, successors: Callable[[int], Row], size: int) -> Array:
        """The frequency of every word after `word`: as counted, or else estimated.

        The paper's equation 4: the word's mean rating, plus the mean amount, weighted by
        similarity, by which its neighbours put the successor above their own means. A word
        with no neighbours estimates 0.
        """
        words, counts = successors(word)
        neighbours, similarities = self.of(word)
        filled = np.zeros(size)
        offset = counts.mean() if len(words) and len(neighbours) else 0
        for neighbour, share in zip(neighbours, similarities / similarities.sum(), strict=True):
            rated, ratings = successors(int(neighbour))
            filled[rated] += share * ratings
            offset -= share * ratings.mean() if len(rated) else 0
        filled += offset
        filled[words] = counts
        return filled
