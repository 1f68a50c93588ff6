"""Training text as arrays: one word id, one weight and one capital a token."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

import numpy as np

from foretype_engine.arrays import Array
from foretype_engine.errors import EngineError
from foretype_engine.text import LINE, MARKS, OPENERS, SENTENCE_ENDS, capitalise, fold, run_tokens
from foretype_engine.textfiles import read_text
from foretype_engine.vocabulary import NON_WORDS, START, UNKNOWN

MAX_VOCABULARY = 500_000
MAX_BYTES = 1_000_000_000  # of one file
_PIECE = 1 << 21  # characters split at once
_LINE_RUN = "\0"  # read_text lets none through
# No source may use a word more than this many times as often as the lexicon expects.
_OVERUSE = 8.0
# Above this share of capitals, the other uses of a lexicon's name are taken for carelessness.
_MOSTLY_A_NAME = 0.6


@dataclass(frozen=True)
class Source:
    path: Path
    weight: float = 1.0


@dataclass(frozen=True)
class Lexicon:
    """Outside knowledge of a language. With one, the vocabulary is exactly its words."""

    frequencies: Mapping[str, float]
    """By folded word, as a share of running text."""
    names: Mapping[str, str] = field(default_factory=dict)
    """The spelling of words that always have a capital, by folded word."""
    corrections: Mapping[str, str] = field(default_factory=dict)
    """The folded word to count in place of a folded misspelling."""


@dataclass(frozen=True)
class Tokens:
    """Text as indexes into the list of its distinct tokens, in their own case."""

    spellings: list[str]
    stream: Array
    lengths: list[int]
    """How many tokens each source has."""


@dataclass(frozen=True)
class Corpus:
    words: list[str]
    marked: list[str]
    """Each word's usual spelling with capitals."""
    word_capitals: Array
    ids: Array
    """Each line opens with LINE, and each sentence with START."""
    weights: Array
    capitals: Array


def read_tokens(paths: Sequence[Path], advance: Callable[[float], None]) -> Tokens:
    """`advance` is told each further share of the work that is done."""
    sizes = np.array([path.stat().st_size + 1 for path in paths])
    spellings: dict[str, int] = defaultdict(count().__next__)
    runs = _Runs(spellings)
    parts, lengths = [], []
    for path, share in zip(paths, sizes / sizes.sum(), strict=True):
        text = f"{LINE}{read_text(path, MAX_BYTES).rstrip()}{LINE}"
        lengths.append(0)
        for piece in _pieces(text):
            found = map(runs.__getitem__, piece.replace(LINE, f" {_LINE_RUN} ").split())
            parts.append(np.fromiter(chain.from_iterable(found), np.int32))
            lengths[-1] += len(parts[-1])
            advance(share * len(piece) / len(text))
    return Tokens(list(spellings), np.concatenate(parts), lengths)


def build(tokens: Tokens, weights: Sequence[float], lexicon: Lexicon | None) -> Corpus:
    """`weights` has one number a source."""
    folded = [fold(spelling) for spelling in tokens.spellings]
    words = NON_WORDS + sorted(lexicon.frequencies if lexicon else _commonest(tokens, folded))
    index = {word: number for number, word in enumerate(words)}
    corrections = lexicon.corrections if lexicon else {}
    word_of = np.array([index.get(corrections.get(w, w), index[UNKNOWN]) for w in folded], np.int32)
    ids = word_of[tokens.stream]
    if not (ids >= len(NON_WORDS)).any():
        raise EngineError("the training text has no words")
    token_weights = np.concatenate(
        [
            weight * _damping(part, words, lexicon)
            for part, weight in zip(
                np.split(ids, np.cumsum(tokens.lengths)[:-1]), weights, strict=True
            )
        ]
    ).astype(np.float32)
    telling = _tells_case(tokens, ids, index)
    telling &= np.array([word not in corrections for word in folded])[tokens.stream]
    uses = np.bincount(tokens.stream[telling], minlength=len(folded))
    marked, shares = _casing(tokens.spellings, uses, word_of, words)
    for word, name in lexicon.names.items() if lexicon else ():
        if not shares[index[word]] <= _MOSTLY_A_NAME:  # NaN too: the text never says
            marked[index[word]] = marked[index[word]] or name
            shares[index[word]] = 1
    shares = np.nan_to_num(shares)
    has_capital = np.array([s != s.lower() for s in tokens.spellings])[tokens.stream]
    capitals = np.where(telling & (shares < 1)[ids], has_capital, shares[ids])
    marked = [form or capitalise(word) for form, word in zip(marked, words, strict=True)]
    return Corpus(words, marked, shares, ids, token_weights, capitals)


class _Runs(dict[str, tuple[int, ...]]):
    """Splits each distinct run of characters only once."""

    def __init__(self, spellings: Mapping[str, int]) -> None:
        super().__init__({_LINE_RUN: (spellings[LINE], spellings[START])})
        self._spellings = spellings

    def __missing__(self, run: str) -> tuple[int, ...]:
        found = []
        for token in run_tokens(run):
            found += [token, START] if token in SENTENCE_ENDS else [token]
        self[run] = tuple(self._spellings[token] for token in found)
        return self[run]


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find(" ", start + _PIECE) + 1 or len(text)
        yield text[start:end]
        start = end


def _commonest(tokens: Tokens, folded: list[str]) -> list[str]:
    counts: dict[str, int] = defaultdict(int)
    for word, uses in zip(folded, np.bincount(tokens.stream).tolist(), strict=True):
        if word not in MARKS and word != START:
            counts[word] += uses
    return sorted(counts, key=counts.__getitem__, reverse=True)[:MAX_VOCABULARY]


def _damping(ids: Array, words: list[str], lexicon: Lexicon | None) -> Array:
    """Less weight for a source's pet words, such as the one name in all its example sentences."""
    if not lexicon:
        return np.ones(len(ids), np.float32)
    expected = len(ids) * np.array([lexicon.frequencies.get(word, 1.0) for word in words])
    counts = np.bincount(ids, minlength=len(words))
    weights: Array = np.minimum(1, (_OVERUSE * expected + 2) / (counts + 1)).astype(np.float32)
    return weights.take(ids)


def _tells_case(tokens: Tokens, ids: Array, index: Mapping[str, int]) -> Array:
    """Where a token's case is its own, and not that of the start of a sentence."""
    follows_start = np.roll(np.isin(ids, [index[mark] for mark in (START, *OPENERS - {"("})]), 1)
    inner_capital = np.array([s[1:] != s[1:].lower() for s in tokens.spellings])
    return np.asarray(~follows_start | inner_capital[tokens.stream])


def _casing(
    spellings: list[str], uses: Array, word_of: Array, words: list[str]
) -> tuple[list[str], Array]:
    """Each word's usual spelling with capitals ("" if none) and its share (NaN if never seen)."""
    totals = np.bincount(word_of, uses, len(words))
    capitals = np.zeros(len(words))
    marked = [""] * len(words)
    best = [0.0] * len(words)
    for spelling, number, word in zip(spellings, uses.tolist(), word_of.tolist(), strict=True):
        if word < len(NON_WORDS) or not number or spelling == spelling.lower():
            continue
        capitals[word] += number
        if spelling != capitalise(words[word]):  # perhaps only shouting, so it must win clearly
            number = number / 2 if number > 0.03 * totals[word] else 0
        if number > best[word]:
            marked[word], best[word] = spelling, number
    with np.errstate(invalid="ignore"):
        return marked, (capitals / totals).astype(np.float32)
