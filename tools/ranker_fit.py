"""Fits a `Ranker` to lists of candidates whose right answers are known."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from foretype_engine.arrays import Array
from foretype_engine.ranker import Ranker

HIDDEN = (56, 24)
EPOCHS = 4
_BATCH = 128  # lists
_RATE = 4e-3
_DECAY = 0.02


class Example(NamedTuple):
    """One list. The other two arrays have a row for each candidate and a column for each output."""

    features: Array
    offsets: Array
    """Added to the outputs before the softmax over the whole list."""
    right: Array
    """Where the right answer is. There may be several."""


def fit(
    examples: Sequence[Example],
    hidden: Sequence[int] = HIDDEN,
    epochs: int = EPOCHS,
    unused: Sequence[int] = (),
) -> Ranker:
    """Maximises the likelihood of the right answers with AdamW, blind to `unused` features."""
    random = np.random.default_rng(0)
    sample = _join(examples[:: 1 + len(examples) // 5000])[0].features
    mean, scale = sample.mean(axis=0), 1 / np.maximum(sample.std(axis=0), 0.1)
    scale[list(unused)] = 0
    sizes = [len(mean), *hidden, examples[0].offsets.shape[1]]
    layers = [
        (random.standard_normal((a, b), np.float32) / a**0.5, np.zeros(b, np.float32))
        for a, b in pairwise(sizes)
    ]
    layers[-1][0][:] *= 0.1
    values = [array for layer in layers for array in layer]
    means, squares = ([np.zeros_like(v) for v in values] for _ in range(2))
    order = np.concatenate([random.permutation(len(examples)) for _ in range(epochs)])
    for step, start in enumerate(range(0, len(order), _BATCH), 1):
        batch, starts = _join([examples[i] for i in order[start : start + _BATCH]])
        gradients = _gradients(layers, (batch.features - mean) * scale, batch, starts)
        rate = _RATE * min(step / 100, 1 - start / len(order))
        for value, gradient, first, second in zip(values, gradients, means, squares, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            value -= rate * (first / (np.sqrt(second) + 1e-8) + _DECAY * value)
    weights, bias = layers[0]  # takes over the standardising
    return Ranker([(weights * scale[:, None], bias - (mean * scale) @ weights), *layers[1:]])


def judge(ranker: Ranker, examples: Sequence[Example], count: int = 5) -> tuple[float, float]:
    """The mean loss in nats, and the share of lists whose first `count` hold a right answer."""
    loss = hits = 0.0
    for example in examples:
        chances = np.exp(ranker(example.features.astype(np.float32)) + example.offsets)
        right = chances[example.right].sum()
        loss -= np.log(right / chances.sum())
        hits += np.count_nonzero(chances.sum(axis=1) > right * 1.0001) < count
    return loss / len(examples), hits / len(examples)


def _join(examples: Sequence[Example]) -> tuple[Example, Array]:
    """All the rows together, and where each list starts."""
    features, offsets, right = zip(*examples, strict=True)
    joined = Example(
        np.concatenate(features, dtype=np.float32), np.concatenate(offsets), np.concatenate(right)
    )
    return joined, np.cumsum([0, *map(len, right[:-1])])


def _gradients(
    layers: list[tuple[Array, Array]], inputs: Array, batch: Example, starts: Array
) -> list[Array]:
    activations = [inputs]
    for number, (weights, bias) in enumerate(layers, 1):
        values = activations[-1] @ weights
        values += bias
        activations.append(values if number == len(layers) else np.maximum(values, 0, out=values))
    scores = activations.pop() + batch.offsets
    error = _softmax(scores, starts) - _softmax(np.where(batch.right, scores, -1e4), starts)
    error /= len(starts)
    gradients: list[Array] = []
    for (weights, _), below in zip(layers[::-1], activations[::-1], strict=True):
        gradients = [below.T @ error, np.ones(len(error), np.float32) @ error, *gradients]
        if below is not inputs:
            error = error @ np.ascontiguousarray(weights.T)
            error *= below > 0
    return gradients


def _softmax(scores: Array, starts: Array) -> Array:
    flat, starts = scores.ravel(), starts * scores.shape[1]
    sizes = np.diff(starts, append=len(flat))
    chances = np.exp(np.maximum(flat - np.maximum.reduceat(flat, starts).repeat(sizes), -40))
    chances /= np.add.reduceat(chances, starts).repeat(sizes)
    return chances.reshape(scores.shape).astype(np.float32)
