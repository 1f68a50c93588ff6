"""Fits the weights in build_english.py: those under which the tuning texts are likeliest.

    python tools/fit_source_weights.py FOLDER TEXT...

A trigram model with one discount stands in for the real one, because its probabilities are a
quick function of the weights. The weights are pulled toward 1, since people write about more
things than the tuning texts do.
"""

import argparse
from pathlib import Path

import numpy as np
from build_english import sources
from scipy.optimize import minimize

from foretype_engine import corpus
from foretype_engine.arrays import Array
from foretype_engine.vocabulary import NON_WORDS

DISCOUNT = 0.8
CONCENTRATION = 0.5
PULL = 0.0015  # nats a word, for each squared log weight


def keys(ids: Array, length: int, size: int) -> Array:
    """A number for the n-gram that ends at each place."""
    return sum(np.roll(ids, back).astype(np.int64) * size**back for back in range(length))


def statistics(source: Array, tuning: Array, size: int) -> Array:
    """For each order and tuning token: its discounted count, its context's count and types."""
    rows = []
    for length in (1, 2, 3):
        seen, counts = np.unique(keys(source, length, size), return_counts=True)
        totals = np.append(0, counts.cumsum())
        wanted = keys(tuning, length, size)
        count = totals[seen.searchsorted(wanted, "right")] - totals[seen.searchsorted(wanted)]
        start, end = (seen.searchsorted((wanted // size + step) * size) for step in (0, 1))
        rows.append([np.maximum(count - DISCOUNT, 0), totals[end] - totals[start], end - start])
    return np.array(rows, np.float64)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("texts", nargs="+", type=Path, metavar="TEXT")
    arguments = parser.parse_args()
    paths = [source.path for source in sources(arguments.folder)]
    tokens = corpus.read_tokens(paths + arguments.texts, lambda _: None)
    text = corpus.build(tokens, [1.0] * len(tokens.lengths), None)
    parts, size = np.split(text.ids, np.cumsum(tokens.lengths)[:-1]), len(text.words)
    training, tuning = parts[: len(paths)], np.concatenate(parts[len(paths) :])
    is_word = tuning >= len(NON_WORDS)
    shares = np.concatenate([np.full(len(p), 1 / len(p)) for p in parts[len(paths) :]])[is_word]
    table = np.stack([statistics(part, tuning, size)[..., is_word] for part in training], axis=-1)
    lengths = np.array(tokens.lengths[: len(paths)])

    def weights(logs: Array) -> Array:
        return np.exp(logs) / np.average(np.exp(logs), weights=lengths)

    def loss(logs: Array) -> float:
        probability = 1 / size
        for own, total, types in table @ weights(logs):
            left = DISCOUNT * types + CONCENTRATION
            probability = (own + left * probability) / (total + CONCENTRATION)
        return np.average(-np.log(probability), weights=shares) + PULL * logs @ logs

    best = minimize(loss, np.zeros(len(paths)), method="L-BFGS-B", options={"ftol": 1e-6})
    print(f"nats a word: {loss(np.zeros(len(paths))):.3f} unweighted, {best.fun:.3f} weighted")
    for path, weight in zip(paths, weights(best.x), strict=True):
        print(f'    "{path.name.split(".")[0]}": {weight:.2f},')


if __name__ == "__main__":
    main()
