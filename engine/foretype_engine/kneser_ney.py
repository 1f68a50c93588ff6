"""Estimating a modified Kneser-Ney model from weighted text, and pruning it to a size.

An n-gram has a whole count, which picks its discount, and a mass, which is that count with the
sources' weights. A kept n-gram counts once toward its shorter self, as Kneser and Ney have it.
A pruned one hands down all that it had, so that the shorter n-gram can stand in for it.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from foretype_engine import ngrams
from foretype_engine.arrays import Array
from foretype_engine.corpus import Corpus
from foretype_engine.text import LINE
from foretype_engine.vocabulary import NON_WORDS

_ENTRY_BYTES = 4
_CONTEXT_BYTES = 9
# Mass added to each context's backoff, so that lightly weighted text alone makes no firm claim.
_CONCENTRATION = 0.5
_PRIOR_SHARE = 0.3  # of the lexicon's frequencies in the unigrams
_SMALL_TEXT_DISCOUNTS = (0.7, 1.1, 1.4)


@dataclass
class Tally:
    count: Array
    mass: Array
    capital_mass: Array


@dataclass
class Level:
    """The distinct n-grams of one length, sorted by context and then by word."""

    word: Array
    context: Array
    """The index, one level down, of the n-gram without its last word."""
    shorter: Array
    """The same, without its first word."""
    position: Array
    """Where one occurrence ends."""
    raw: Tally
    kept: Array


@dataclass
class Estimate:
    own: Array
    capitals: Array
    backoff: Array
    """By context."""


def count_levels(corpus: Corpus, order: int, advance: Callable[[], None]) -> list[Level]:
    """Levels from unigrams up. No n-gram reaches back past the start of its line."""
    size = len(corpus.words)
    capital_weights = corpus.weights * corpus.capitals
    everything, nothing = np.arange(size, dtype=np.int32), np.zeros(size, np.int32)
    raw = _tally(corpus.ids, size, None, corpus.weights, capital_weights)
    levels = [Level(everything, nothing, nothing, nothing, raw, np.ones(size, bool))]
    ending = corpus.ids  # the n-gram that ends at each position, or -1
    in_line = corpus.ids[1:] != corpus.words.index(LINE)
    for _ in range(1, order):
        positions = (np.flatnonzero(in_line & (ending[:-1] >= 0)) + 1).astype(np.int32)
        keys = ending[positions - 1].astype(np.int64) * size + corpus.ids[positions]
        by_key = keys.argsort()
        keys, positions = keys[by_key], positions[by_key]
        del by_key
        first = np.diff(keys, prepend=-1) > 0
        numbers = np.cumsum(first, dtype=np.int32) - 1
        position = positions[first]
        del keys
        raw = _tally(
            numbers, len(position), None, corpus.weights[positions], capital_weights[positions]
        )
        word, context, shorter = corpus.ids[position], ending[position - 1], ending[position]
        levels.append(Level(word, context, shorter, position, raw, np.ones(len(word), bool)))
        ending = np.full(len(corpus.ids), -1, np.int32)
        ending[positions] = numbers
        advance()
    return levels


def estimate(levels: list[Level], prior: Array | None) -> list[Estimate]:
    """`prior` is an outside guess at each word's frequency."""
    estimates = []
    for length in range(len(levels) - 1, 0, -1):
        tally = _adjusted(levels, length)
        estimates.append(_discounted(levels[length], tally, len(levels[length - 1].word)))
    tally = _adjusted(levels, 0)
    own = (tally.mass + 0.01) / (tally.mass + 0.01).sum()
    if prior is not None:
        own = (1 - _PRIOR_SHARE) * own + _PRIOR_SHARE * prior / prior.sum()
    with np.errstate(invalid="ignore"):
        capitals = np.where(tally.count > 0, tally.capital_mass / tally.mass, np.nan)
    return [Estimate(own.astype(np.float32), capitals, np.ones(1)), *reversed(estimates)]


def prune(levels: list[Level], estimates: list[Estimate], max_bytes: int) -> None:
    """Keep the n-grams that add the most likelihood, as many as fit."""
    gains = []
    lower = estimates[0].own
    for level, found in zip(levels[1:], estimates[1:], strict=True):
        without = found.backoff[level.context] * lower[level.shorter]
        lower = found.own + without
        expected = _own_mass(level.raw, _discounts(level.raw.count))
        gain = expected * (np.log(lower / without) - found.own / lower)
        gains.append(np.where(level.word >= len(NON_WORDS), gain, -1).astype(np.float32))
    threshold = _threshold(levels[1:], gains, max_bytes)
    if threshold is not None:
        for level, gain in zip(levels[1:], gains, strict=True):
            level.kept = (gain > threshold) | (level.word < len(NON_WORDS))


def pack(corpus: Corpus, levels: list[Level], estimates: list[Estimate]) -> dict[str, Array]:
    """The arrays that `Ngrams` and `Model.successors` read."""
    entries, hashes, sizes, backoffs = [], [], [], []
    for length, (level, found) in enumerate(zip(levels[1:], estimates[1:], strict=True), 1):
        chosen, keys = _by_hash(corpus, level, length)
        capitals = np.rint(found.capitals[chosen] * ngrams.CAPITAL_STEPS).astype(np.uint32)
        entries.append(
            level.word[chosen].astype(np.uint32) << ngrams.ID_SHIFT
            | capitals << ngrams.CAPITAL_SHIFT
            | _quantise(found.own[chosen])
        )
        distinct, first, size = np.unique(keys, return_index=True, return_counts=True)
        hashes.append(distinct)
        sizes.append(size)
        backoffs.append(_quantise(found.backoff[level.context[chosen[first]]]))
        if length == 1:
            pairs = _pack_counts(level.raw.count[chosen], exact=bool(level.kept.all()))
    capitals = np.where(
        np.isnan(estimates[0].capitals), corpus.word_capitals, estimates[0].capitals
    )
    return pairs | {
        "unigrams": estimates[0].own * (levels[0].word >= len(NON_WORDS)),
        "unigram_capitals": np.rint(capitals * 255).astype(np.uint8),
        "entries": np.concatenate(entries),
        "context_hashes": np.concatenate(hashes),
        "context_starts": np.cumsum(np.concatenate([[0], *sizes])).astype(np.uint32),
        "context_backoffs": np.concatenate(backoffs),
        "context_levels": np.cumsum([0, *map(len, hashes)]).astype(np.uint32),
    }


def _tally(index: Array, size: int, count: Array | None, mass: Array, capital: Array) -> Tally:
    return Tally(*(np.bincount(index, x, size).astype(np.float32) for x in (count, mass, capital)))


def _adjusted(levels: list[Level], length: int) -> Tally:
    """Raw counts, less all but one of the uses that each kept longer n-gram accounts for."""
    raw = levels[length].raw
    if length + 1 == len(levels):
        return raw
    longer = levels[length + 1]
    repeated = np.flatnonzero(longer.kept & (longer.raw.count > 1))
    count = longer.raw.count[repeated]
    share = (count - 1) / count
    mass, capital = longer.raw.mass[repeated] * share, longer.raw.capital_mass[repeated] * share
    taken = _tally(longer.shorter[repeated], len(raw.count), count - 1, mass, capital)
    left = np.maximum(raw.mass - taken.mass, raw.mass * np.float32(1e-6))
    capital = np.clip(raw.capital_mass - taken.capital_mass, 0, left)
    return Tally(raw.count - taken.count, left, capital)


def _discounts(counts: Array) -> Array:
    """Chen and Goodman's discounts for counts of 0, 1, 2, and 3 or more."""
    n = np.bincount(np.minimum(counts, 5).astype(np.int8), minlength=6)
    if n[1:5].min() < 10:
        return np.array([0, *_SMALL_TEXT_DISCOUNTS], np.float32)
    y = n[1] / (n[1] + 2 * n[2])
    found = [np.clip(k - (k + 1) * y * n[k + 1] / n[k], 0.1, k - 0.05) for k in (1, 2, 3)]
    return np.array([0, *found], np.float32)


def _own_mass(tally: Tally, discounts: Array) -> Array:
    discount = discounts[np.minimum(tally.count, 3).astype(np.int8)]
    return np.asarray(tally.mass * (1 - discount / tally.count))


def _discounted(level: Level, tally: Tally, contexts: int) -> Estimate:
    own = _own_mass(tally, _discounts(tally.count)) * level.kept
    totals = np.bincount(level.context, tally.mass, contexts) + _CONCENTRATION
    backoff = 1 - np.bincount(level.context, own, contexts) / totals
    own /= totals.astype(np.float32)[level.context]
    return Estimate(own, tally.capital_mass / tally.mass, backoff.astype(np.float32))


def _threshold(levels: list[Level], gains: list[Array], max_bytes: int) -> float | None:
    """The least gain at which the n-grams above it fit; None if all of them do."""
    edges = np.geomspace(1e-4, 1e4, 2000)
    cost = np.zeros(len(edges) + 1)

    def add(values: Array, each: int) -> None:
        steps = np.log(np.maximum(values[values > -1], 1e-9) / edges[0]) / np.log(
            edges[1] / edges[0]
        )
        cost[:] += each * np.bincount(
            np.ceil(steps).clip(0, len(edges)).astype(int), None, len(cost)
        )

    for length, (level, gain) in enumerate(zip(levels, gains, strict=True), 1):
        add(gain, _ENTRY_BYTES + (length == 1))
        if len(gain):
            starts = np.flatnonzero(np.diff(level.context, prepend=-1))
            add(np.maximum.reduceat(gain, starts), _CONTEXT_BYTES)
    if cost.sum() <= max_bytes:
        return None
    above = np.cumsum(cost[::-1])[::-1][1:]
    return float(np.append(edges, np.inf)[np.count_nonzero(above > max_bytes)])


def _by_hash(corpus: Corpus, level: Level, length: int) -> tuple[Array, Array]:
    """The n-grams to store, in the order of their contexts' hashes, and those hashes."""
    chosen = np.flatnonzero(level.kept & (level.word >= len(NON_WORDS)))
    keys = np.zeros(len(chosen), np.uint32)
    for back in range(1, length + 1):
        earlier = corpus.ids[level.position[chosen] - back].astype(np.uint32)
        keys = keys * np.uint32(ngrams.HASH_FACTOR) + earlier
    order = keys.argsort(kind="stable")
    chosen, keys = chosen[order], keys[order]
    # Of two contexts with one hash, the first keeps it.
    _, first, run = np.unique(keys, return_index=True, return_inverse=True)
    owns_hash = level.context[chosen] == level.context[chosen[first]][run]
    return chosen[owns_hash], keys[owns_hash]


def _quantise(probabilities: Array) -> Array:
    steps = -ngrams.STEPS_PER_NAT * np.log(np.maximum(probabilities, 1e-12))
    return np.asarray(np.rint(steps).clip(0, 255), np.uint8)


def _pack_counts(counts: Array, *, exact: bool) -> dict[str, Array]:
    if not exact:  # within 3%, which leaves few enough values for a byte
        counts = np.rint(1.06 ** np.rint(np.log(counts) / np.log(1.06)))
    values, codes = np.unique(counts.astype(np.uint32), return_inverse=True)
    return {
        "pair_count_values": values,
        "pair_counts": codes.astype(np.min_scalar_type(len(values))),
    }
