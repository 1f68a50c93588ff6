"""What each source says about the next word: a few candidates, and numbers for all of them.

No step passes over the whole vocabulary. Each source names its best few words for the prefix, and
every source is then asked about each of those. This is the path of every key, and a call into
numpy costs as much as a hundred look-ups, so the calls are few and of the cheapest kind: `dot` for
`@`, and arrays for constants.
"""

import struct
from collections.abc import Iterable, Mapping
from itertools import repeat
from operator import sub

import numpy as np

from foretype_engine.arrays import Array
from foretype_engine.document import Query
from foretype_engine.model import Model
from foretype_engine.ngrams import level_weights
from foretype_engine.personal import Personal
from foretype_engine.text import LINE, MARKS
from foretype_engine.vocabulary import UNKNOWN_ID

Candidates = dict[str, int]
"""Folded words with their ids. One that only the user or the document has gets UNKNOWN_ID."""

# Each feature but the last is log(floor + x). These are the floors.
_FLOORS = {
    # Looked up for each word. "After 2" counts its uses after the same last two tokens.
    "document count": 0.3,
    "document after 1": 0.3,
    "document after 2": 0.3,
    "document after 3": 0.3,
    "personal count": 0.3,
    "personal after 1": 0.3,
    "personal after 2": 0.3,
    "personal after 3": 0.3,
    "document age": 0.0,
    "personal age": 30.0,
    "document inside": 0.5,
    "personal inside": 0.5,
    "document capitals": 0.5,
    "personal capitals": 0.5,
    "length": 0.0,
    # Worked out for each word
    "ngram own 0": 1e-8,
    "ngram own 1": 1e-6,
    "ngram own 2": 1e-5,
    "ngram own 3": 1e-4,
    "ngram own 4": 1e-4,
    "ngram": 1e-9,
    "ngram capitals": 0.01,
    "corpus frequency": 1e-8,
    "lsa": 1.2,
    "blend": 1e-9,
    "lower": 0.003,
    "capital": 0.003,
    # The same for every word
    "document total": 3.0,
    "document total 1": 0.3,
    "document total 2": 0.3,
    "document total 3": 0.3,
    "personal total": 100.0,
    "personal total 1": 0.3,
    "personal total 2": 0.3,
    "personal total 3": 0.3,
    "ngram backoff 1": 0.0,
    "ngram backoff 2": 0.0,
    "ngram backoff 3": 0.0,
    "ngram backoff 4": 0.0,
    "last frequency": 1e-7,
    "sentence start": 0.5,
    "line start": 0.5,
    "after capital": 0.5,
    "cf": 1.0,  # a logarithm already
}
FEATURES = tuple(_FLOORS)
_FLOOR_ROW = np.array(list(_FLOORS.values()), np.float32)
_PERSONAL_COUNT, _PERSONAL_AGE, _INSIDE, _CAPITALS, _OWN, _NGRAM, _SHARED = map(
    FEATURES.index,
    (
        "personal count",
        "personal age",
        "document inside",
        "document capitals",
        "ngram own 0",
        "ngram",
        "document total",
    ),
)
_FREQUENCY, _LSA = map(FEATURES.index, ("corpus frequency", "lsa"))
BLEND, LOWER, CAPITAL = map(FEATURES.index, ("blend", "lower", "capital"))

# Candidates from each source, for a list of five. Twice as many save about 0.1 point more.
_FROM_NGRAMS = (12, 7, 4, 3)
_FROM_UNIGRAMS = 14
_FROM_DOCUMENT = 8
_FROM_FOLLOWERS = 4
_FROM_PERSONAL = 5
_BEFORE_A_LETTER = 3  # from the sources that ignore the context, which then hardly ever win
# A prefix whose commonest word is rarer than this may be a slip, so corrections are looked for.
# Unless it is short, it must also match few words, and none of the user's.
_DOUBTFUL_FREQUENCY = 3e-5
_SHORT_PREFIX = 3
_FEW_MATCHES = 5

# `blend` is a rough interpolation, which the ranker corrects. A source with `total` uses of its
# context has the weight limit * total / (total + doubt). Order: the first eight features.
_LIMITS = (0.08, 0.15, 0.3, 0.4, 0.15, 0.3, 0.4, 0.5)
_DOUBTS = (40.0, 4.0, 1.0, 1.0, 1000.0, 15.0, 4.0, 2.0)
_CASE_PRIOR = np.array(1.5, np.float32)  # uses that the model's opinion of a word's case is worth
_ONE, _TINY = np.array(1, np.float32), np.array(1e-20, np.float32)

# The ranker was tuned within these bounds, so it is shown nothing beyond them.
_OLDEST_IN_DOCUMENT = 2000
_OLDEST_LEARNED = 30_000
_MOST_LEARNED = 20_000
_MOST_INSIDE = 50


class Evidence:
    """Gathered once for a place in the text, and used for each letter of the word there."""

    def __init__(self, query: Query, model: Model, personal: Personal) -> None:
        self._model, self._personal, self._document = model, personal, query.document
        vocabulary, tokens = model.vocabulary, query.tokens
        history = model.ngrams.history(tokens)
        self._context = model.ngrams.context_of(history)
        self._taste = model.factors.context(history)
        ids = list(map(vocabulary.ids.find, tokens))
        self._topic = model.topics.context(ids)
        self._document_followers = self._document.followers(tokens)
        self._personal_followers = personal.followers(tokens)
        self._counts: list[Mapping[str, float]] = [
            self._document.counts,
            *self._document_followers,
            *[followers.counts for followers in self._personal_followers],
        ]
        totals: list[float] = [len(self._document)]
        totals += [sum(counts.values()) for counts in self._document_followers]
        totals += [followers.total for followers in self._personal_followers]
        blend = _blend_weights(totals)
        self._personal_scale = _MOST_LEARNED / max(totals[_PERSONAL_COUNT], _MOST_LEARNED)
        totals[_PERSONAL_COUNT] *= self._personal_scale
        last = query.written[-1]
        shared = [
            *totals,
            *[backoff for _, _, backoff in self._context],
            vocabulary.frequencies.item(ids[-1]),
            query.sentence_start,
            last == LINE,
            last != tokens[-1] and last != "I" and query.written[-2] not in MARKS,
            0,
        ]
        self._floors = (np.array([0.0] * _SHARED + shared, np.float32) + _FLOOR_ROW)[:, None]
        self._level_weights = np.array(level_weights(self._context), np.float32)
        self._blend = np.array(blend, np.float32)

    def candidates(self, prefix: str, capital: bool, breadth: int) -> tuple[Candidates, bool]:
        """Words that start with the prefix, and whether it may well be misspelled."""
        vocabulary, ngrams, personal = self._model.vocabulary, self._model.ngrams, self._personal
        find = vocabulary.ids.find
        low, high = vocabulary.span(prefix)
        count = breadth * (_FROM_UNIGRAMS if prefix else _BEFORE_A_LETTER * 2)
        commonest, frequency = ngrams.commonest(low, high, count, capital)
        ids = [*commonest]
        if len(ids) < high - low:
            for run, count in zip(self._context, _FROM_NGRAMS, strict=True):
                if run[1]:
                    ids += ngrams.likeliest(run, low, high, count * breadth, capital)
        seen = self._document.recent(
            prefix, breadth * (_FROM_DOCUMENT if prefix else _BEFORE_A_LETTER)
        )
        for counts in filter(None, self._document_followers):
            matching = [w for w in counts if w.startswith(prefix) and w not in MARKS]
            seen += matching[: _FROM_FOLLOWERS * breadth]
        own = [w for w in seen if find(w) != UNKNOWN_ID or self._is_meant(w)]
        if personal.clock:
            everything, *after = self._personal_followers
            count = breadth * (_FROM_PERSONAL if prefix else _BEFORE_A_LETTER)
            own += personal.recent(prefix, count) + everything.top(prefix, count)
            for followers in after:
                if followers.total:
                    own += followers.top(prefix, _FROM_PERSONAL * breadth)
        is_unexplained = len(prefix) <= _SHORT_PREFIX or (high - low < _FEW_MATCHES and not own)
        found = vocabulary.by_word(ids)
        for word in own:
            if word not in found:
                found[word] = find(word)
        return found, frequency < _DOUBTFUL_FREQUENCY and is_unexplained

    def features(self, words: list[str], ids: list[int]) -> Array:
        """A row for each word and a column for each of FEATURES."""
        model, known = self._model, np.array(ids, np.intp)
        table = self._looked_up(words)
        own = model.ngrams.own(self._context, known)
        table[_OWN:_NGRAM] = own[0]
        ngram, ngram_capitals = table[_NGRAM], table[_NGRAM + 1]
        self._level_weights.dot(own[0], ngram)
        np.divide(self._level_weights.dot(own[1]), ngram + _TINY, ngram_capitals)
        table[_FREQUENCY] = model.vocabulary.frequencies[known]
        table[_LSA] = model.topics.cosines(known, self._topic)
        if UNKNOWN_ID in ids:
            for place, word in enumerate(words):
                if ids[place] == UNKNOWN_ID:
                    ngram_capitals[place], table[_LSA, place] = self._guess(word)
        self._blend.dot(table[: _NGRAM + 1], table[BLEND])
        if self._personal_scale < 1:
            table[_PERSONAL_COUNT] *= self._personal_scale
        capitals = table[_CAPITALS] + table[_CAPITALS + 1] + _CASE_PRIOR * ngram_capitals
        np.divide(capitals, table[_INSIDE] + table[_INSIDE + 1] + _CASE_PRIOR, table[CAPITAL])
        np.subtract(_ONE, table[CAPITAL], table[LOWER])
        table += self._floors
        np.log(table, table)
        table[-1] = model.factors.affinities(known, self._taste)
        return table.T

    def _looked_up(self, words: list[str]) -> Array:
        """The table of features, a row each, with those filled in that dictionaries hold."""
        document, personal, zeros = self._document, self._personal, repeat(0.0)
        nothing = [0.0] * len(words)
        values: list[float] = []
        for counts in self._counts:
            values += map(counts.get, words, zeros) if counts else nothing
        values += _ages(words, document.last_seen, document.clock, _OLDEST_IN_DOCUMENT)
        values += _ages(words, personal.last_seen, personal.clock, _OLDEST_LEARNED)
        values += map(document.inside.get, words, zeros)
        values += nothing
        values += map(document.capitals.get, words, zeros)
        values += nothing
        values += map(len, words)
        for word in filter(personal.spellings.__contains__, words):
            place, (_, share, uses) = words.index(word), personal.spellings[word]
            values[(_INSIDE + 1) * len(words) + place] = uses = min(uses, _MOST_INSIDE)
            values[(_CAPITALS + 1) * len(words) + place] = share * uses
        table = np.zeros((len(FEATURES), len(words)), np.float32)
        struct.pack_into(f"{len(values)}f", table.data, 0, *values)  # far quicker than numpy's way
        if personal.clock > _OLDEST_LEARNED:
            np.minimum(table[_PERSONAL_AGE], _OLDEST_LEARNED, out=table[_PERSONAL_AGE])
        return table

    def _guess(self, word: str) -> tuple[bool, float]:
        """For a word that the model lacks: whether it has capitals, and its fit to the topic."""
        model, personal = self._model, self._personal
        vector = personal.vector(word, model.topics, model.vocabulary.ids)
        has_capitals = word in personal.spellings or bool(self._document.spelling(word))
        return has_capitals, 0.0 if vector is None else float(vector @ self._topic)

    def _is_meant(self, word: str) -> bool:
        """Whether an unknown word in the document is a name or a term, rather than a slip."""
        return bool(self._document.spelling(word)) or not self._personal.is_typo(word)


def _ages(words: list[str], last_seen: dict[str, int], clock: int, oldest: int) -> Iterable[int]:
    return map(sub, repeat(clock), map(last_seen.get, words, repeat(clock - oldest)))


def _blend_weights(totals: list[float]) -> list[float]:
    """A weight for each feature up to "ngram": that of one use in each source, and the rest."""
    left, weights = 1.0, [0.0] * _NGRAM
    for source in (3, 7, 2, 6, 1, 5, 0, 4):  # the longest contexts first
        if total := totals[source]:
            weights[source] = left * _LIMITS[source] / (total + _DOUBTS[source])
            left -= weights[source] * total
    return [*weights, left]
