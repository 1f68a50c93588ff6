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
    """Each word's neighbours, and the unseen successors that they make most likely."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays

    def of(self, word: int) -> Row:
        """The word's neighbours and their weighted similarities."""
        return self._row("cf_neighbour", word)

    def estimates(self, word: int) -> Row:
        """Words never seen after `word`, with their mean probability after its neighbours."""
        return self._row("cf_estimate", word)

    def frequencies(self, word: int, successors: Callable[[int], Row], size: int) -> Array:
        """The frequency of every word after `word`: counted, else estimated, else NaN.

        The paper's equation 4: the word's mean rating, plus the mean amount, weighted by
        similarity, by which the neighbours that rated a successor put it above their own mean.
        """
        deviations, weights = np.zeros(size), np.zeros(size)
        for neighbour, similarity in zip(*self.of(word), strict=True):
            words, counts = successors(int(neighbour))
            if len(words):
                deviations[words] += similarity * (counts - counts.mean())
                weights[words] += similarity
        filled = np.full(size, np.nan)
        np.divide(deviations, weights, out=filled, where=weights > 0)
        words, counts = successors(word)
        if len(words):
            filled += counts.mean()
            filled[words] = counts
        return filled

    def _row(self, table: str, word: int) -> Row:
        start, end = self._arrays[f"{table}_starts"][word : word + 2]
        values = self._arrays[f"{table}_values"][start:end].astype(np.float32)
        return self._arrays[f"{table}_words"][start:end], values
