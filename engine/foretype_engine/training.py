"""From text files to a model file."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from foretype_engine import (
    cf_factor_training,
    cf_training,
    corpus,
    kneser_ney,
    lsa_training,
    modelfile,
    vocabulary,
)
from foretype_engine.arrays import Array
from foretype_engine.corpus import Corpus, Lexicon, Source
from foretype_engine.errors import EngineError
from foretype_engine.ngrams import MAX_ORDER
from foretype_engine.text import LINE

__all__ = ["Lexicon", "Options", "Source", "train"]

Progress = Callable[[str, float], None]
"""Told the name of the present step, and each further share of all the work as it is done."""

_HEADER_BYTES = 16_384  # with the arrays' padding and the table of pair counts
_UNIGRAM_BYTES = 5


@dataclass(frozen=True)
class Options:
    language: str = ""
    order: int = MAX_ORDER
    dimensions: int = lsa_training.DIMENSIONS
    topic_words: int = lsa_training.MAX_WORDS
    factor_words: int = cf_factor_training.MAX_WORDS
    factor_dimensions: int = cf_factor_training.DIMENSIONS
    neighbour_words: int = cf_training.MAX_WORDS
    max_bytes: int | None = None
    """None prunes nothing."""
    lexicon: Lexicon | None = None


def train(
    sources: Sequence[Source],
    output: Path,
    options: Options = Options(),
    progress: Progress = lambda step, share: None,
) -> int:
    """Build a model, and return how many words it was trained on."""
    _check(sources, output, options)
    tokens = corpus.read_tokens([s.path for s in sources], lambda x: progress("reading", 0.1 * x))
    text = corpus.build(tokens, [source.weight for source in sources], options.lexicon)
    del tokens
    counts = np.bincount(text.ids, minlength=len(text.words))
    arrays = vocabulary.pack(text.words, text.marked, counts, text.word_capitals)
    arrays |= vector_arrays(text, options, progress)
    room = _room(options, arrays, len(text.words))
    arrays |= ngram_arrays(text, options, room, progress)
    words = int(counts[len(vocabulary.NON_WORDS) :].sum())
    modelfile.write(output, {"language": options.language, "words": words}, arrays)
    return words


def vector_arrays(text: Corpus, options: Options, progress: Progress) -> dict[str, Array]:
    """The parts of LSA and of collaborative filtering."""
    size = len(text.words)
    progress("topics", 0.03)
    arrays = _topics(text, options)
    progress("neighbours", 0.08)
    arrays |= cf_training.train_neighbours(
        text.ids[:-1], text.ids[1:], size, max_words=options.neighbour_words
    )
    progress("factors", 0.06)
    return arrays | cf_factor_training.train_factors(
        text.ids,
        text.weights,
        size,
        first_word=len(vocabulary.NON_WORDS),
        line=text.words.index(LINE),
        dimensions=options.factor_dimensions,
        max_words=options.factor_words,
        advance=lambda share: progress("factors", 0.33 * share),
    )


def ngram_arrays(
    text: Corpus, options: Options, max_bytes: int | None, progress: Progress
) -> dict[str, Array]:
    share = 0.2 / (options.order - 1)
    levels = kneser_ney.count_levels(text, options.order, lambda: progress("counting", share))
    prior = None
    if options.lexicon:
        prior = np.array([options.lexicon.frequencies.get(word, 0.0) for word in text.words])
    estimates = kneser_ney.estimate(levels, prior)
    progress("smoothing", 0.05)
    if max_bytes is not None:
        kneser_ney.prune(levels, estimates, max_bytes)
        del estimates
        progress("smoothing", 0)
        estimates = kneser_ney.estimate(levels, prior)
    progress("writing", 0.15)
    return kneser_ney.pack(text, levels, estimates)


def _check(sources: Sequence[Source], output: Path, options: Options) -> None:
    """Refuse now what would otherwise fail after minutes of work."""
    if not sources:
        raise EngineError("there is no text to train on")
    if not 2 <= options.order <= MAX_ORDER:
        raise EngineError(f"the order must be from 2 to {MAX_ORDER}")
    if options.dimensions < 1:
        raise EngineError("the dimensions must be at least 1")
    for source in sources:
        if not 1e-3 <= source.weight <= 1e3:
            raise EngineError(f"{source.path}: the weight must be from 0.001 to 1000")
        if output.exists() and source.path.samefile(output):
            raise EngineError(f"{output}: the model would overwrite its own training text")
    if output.is_dir() or not os.access(output.parent, os.W_OK):
        raise EngineError(f"{output}: can't write a file there")


def _topics(text: Corpus, options: Options) -> dict[str, Array]:
    sentences = np.cumsum(text.ids == text.words.index(vocabulary.START), dtype=np.int32)
    is_word = text.ids >= len(vocabulary.NON_WORDS)
    return lsa_training.train_topics(
        text.ids[is_word],
        sentences[is_word],
        len(text.words),
        dimensions=options.dimensions,
        max_words=options.topic_words,
    )


def _room(options: Options, arrays: dict[str, Array], words: int) -> int | None:
    """The bytes that are left for n-grams."""
    if options.max_bytes is None:
        return None
    used = sum(array.nbytes for array in arrays.values()) + _UNIGRAM_BYTES * words + _HEADER_BYTES
    if used >= options.max_bytes:
        raise EngineError(
            f"the words and their vectors alone take {used / 1e6:.1f} MB; allow a larger size"
        )
    return options.max_bytes - used
