"""What each source says about the next word: a few candidates, and numbers for all of them.

No step passes over the whole vocabulary. Each source names its best few words for the prefix, and
every source is then asked about each of those.
"""

from collections.abc import Iterable
from itertools import chain, repeat

import numpy as np

from foretype_engine.arrays import Array
from foretype_engine.document import Query
from foretype_engine.model import Model
from foretype_engine.ngrams import level_weights
from foretype_engine.personal import Personal
from foretype_engine.text import MARKS

# Each feature is log(floor + x). These are the floors, in the order of the rows.
_FLOORS = {
    # Looked up for each word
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
    "document capitals": 0.5,
    "length": 0.0,
    "personal inside": 0.5,
    "personal capitals": 0.5,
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
    "lsa near": 1.2,
    "cf": 0.0,
    "blend": 1e-9,
    "capital": 0.003,
    "lower": 0.003,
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
}
FEATURES = tuple(_FLOORS)
_FLOOR_COLUMN = np.array(list(_FLOORS.values()), np.float32)[:, None]
_ROW = {name: row for row, name in enumerate(FEATURES)}
_LOOKED_UP = _ROW["personal inside"]
_OWN = _ROW["ngram own 0"]
_SHARED = _ROW["document total"]
BLEND, CAPITAL, LOWER = _ROW["blend"], _ROW["capital"], _ROW["lower"]

# Candidates from each source, for a list of five.
_FROM_NGRAMS = (10, 8, 5, 4)
_FROM_UNIGRAMS = 6
_FROM_DOCUMENT = 8
_FROM_FOLLOWERS = 4
_FROM_PERSONAL = 5
# A prefix whose commonest word is rarer than this may be a slip, so corrections are looked for.
_DOUBTFUL_FREQUENCY = 3e-5

# `blend` is a plain interpolation, which the ranker corrects. A source with `total` uses of its
# context has the weight limit * total / (total + doubt). Order: the first eight features.
_LIMITS = (0.08, 0.15, 0.3, 0.4, 0.15, 0.3, 0.4, 0.5)
_DOUBTS = (40.0, 4.0, 1.0, 1.0, 1000.0, 15.0, 4.0, 2.0)
_CASE_PRIOR = 1.5  # uses that the model's opinion of a word's case is worth
_OLDEST = (2000, 30_000)  # in the document and the personal store; older is the same as never
_MOST_WORDS = 30_000  # a larger store looks to the ranker like one of this size
_NEAR = 4
_NO_SPELLING = ("", 0.0, 0)


class Evidence:
    """Gathered once for a place in the text, and used for each letter of the word there."""

    def __init__(self, query: Query, model: Model, personal: Personal) -> None:
        self._model, self._personal = model, personal
        self._document = document = query.document
        vocabulary, topics, tokens = model.vocabulary, model.topics, query.tokens
        self._taste = model.factors.context(model.ngrams.history(tokens))
        self._context = model.ngrams.context(tokens)
        self._level_weights = np.array(level_weights(self._context), np.float32)
        self._document_followers = document.followers(tokens)
        self._personal_followers = personal.followers(tokens)
        self._counts = [
            document.counts,
            *self._document_followers,
            *[followers.counts for followers in self._personal_followers],
        ]
        totals: list[float] = [len(document)]
        totals += [sum(counts.values()) for counts in self._document_followers]
        totals += [followers.total for followers in self._personal_followers]
        self._blend = _blend_weights(totals)
        self._personal_scale = _MOST_WORDS / max(totals[4], _MOST_WORDS)
        totals[4] *= self._personal_scale

        known = [
            i for i in map(vocabulary.ids.get, tokens, repeat(0)) if i >= vocabulary.first_word
        ]
        self._directions = np.array([topics.context(known), topics.context(known[-_NEAR:])]).T
        last = query.written[-1]
        shared = [
            *totals,
            *[run.backoff for run in self._context],
            vocabulary.frequencies[vocabulary.ids.get(tokens[-1], vocabulary.unknown)],
            query.sentence_start,
            last == "\n",
            last != tokens[-1] and last != "I" and query.written[-2] not in MARKS,
        ]
        self._shared = np.array(shared, np.float32)[:, None]

    def candidates(self, prefix: str, capital: bool, breadth: int) -> tuple[list[str], bool]:
        """Folded words that start with the prefix, and whether it may well be misspelled."""
        vocabulary, ngrams, personal = self._model.vocabulary, self._model.ngrams, self._personal
        low, high = vocabulary.span(prefix)
        ids = list(ngrams.commonest(low, high, _FROM_UNIGRAMS * breadth, capital))
        in_doubt = not ids or max(map(ngrams.unigrams.item, ids)) < _DOUBTFUL_FREQUENCY
        if len(ids) < high - low:
            for run, count in zip(self._context, _FROM_NGRAMS, strict=True):
                if run.end:
                    ids += ngrams.likeliest(run, low, high, count * breadth, capital)
        seen = self._document.recent(prefix, _FROM_DOCUMENT * breadth)
        for counts in self._document_followers:
            if counts:
                found = [w for w in counts if w.startswith(prefix) and w not in MARKS]
                seen += found[: _FROM_FOLLOWERS * breadth]
        own = [w for w in seen if w in vocabulary.ids or self._is_meant(w)]
        if personal.clock:
            own += personal.recent(prefix, _FROM_PERSONAL * breadth)
            for followers in self._personal_followers:
                own += followers.top(prefix, _FROM_PERSONAL * breadth)
        return [vocabulary.words[i] for i in ids] + own, in_doubt

    def features(self, words: list[str], ids: Array) -> Array:
        """A row for each word and a column for each of FEATURES. Unknown words have the id -1."""
        vocabulary, document, personal = self._model.vocabulary, self._document, self._personal
        table = np.empty((len(FEATURES), len(words)), np.float32)
        zeros = repeat(0)
        rows: list[Iterable[float]] = [map(counts.get, words, zeros) for counts in self._counts]
        rows += [
            _ages(words, document.last_seen, document.clock, _OLDEST[0]),
            _ages(words, personal.last_seen, personal.clock, _OLDEST[1]),
            map(document.inside.get, words, zeros),
            map(document.capitals.get, words, zeros),
            map(len, words),
        ]
        table[:_LOOKED_UP].flat = np.fromiter(chain(*rows), np.float32, _LOOKED_UP * len(words))
        _, shares, uses = zip(
            *map(personal.spellings.get, words, repeat(_NO_SPELLING)), strict=True
        )
        table[_LOOKED_UP:_OWN] = uses, shares
        inside, capitals = table[_LOOKED_UP:_OWN]
        np.minimum(inside, 50, out=inside)
        capitals *= inside
        ages = table[_ROW["personal age"]]
        np.minimum(ages, _OLDEST[1], out=ages)

        known = np.maximum(ids, 0)  # id 0 is a mark, which has no entries and no vector
        own = self._model.ngrams.own(self._context, known)
        table[_OWN : _OWN + 5] = own[0]
        probability, with_capital = self._level_weights @ own
        table[_ROW["ngram"]] = probability
        model_share = with_capital / (probability + 1e-20)
        table[_ROW["ngram capitals"]] = model_share
        table[_ROW["corpus frequency"]] = vocabulary.frequencies.take(known)
        vectors = self._model.topics.vectors(known)
        prior = np.full(len(words), _CASE_PRIOR, np.float32)
        for place in np.flatnonzero(ids < 0).tolist():
            word = words[place]
            prior[place] = 0.01
            model_share[place] = word in personal.spellings or bool(document.spelling(word))
            vector = personal.vector(word, self._model.topics, vocabulary.ids)
            if vector is not None:
                vectors[place] = vector
        table[_ROW["lsa"] : _ROW["cf"]] = (vectors @ self._directions).T
        table[_ROW["cf"]] = 1
        table[BLEND] = self._blend[1:] @ table[:8] + self._blend[0] * probability
        table[_ROW["personal count"]] *= self._personal_scale
        table[CAPITAL] = (prior * model_share + capitals + table[_ROW["document capitals"]]) / (
            prior + inside + table[_ROW["document inside"]]
        )
        table[LOWER] = 1 - table[CAPITAL]
        table[_SHARED:] = self._shared
        table += _FLOOR_COLUMN
        np.log(table, out=table)
        as_tokens = np.where(ids < 0, vocabulary.unknown, ids)
        table[_ROW["cf"]] = self._model.factors.affinities(as_tokens, self._taste)
        return table.T

    def _is_meant(self, word: str) -> bool:
        """Whether an unknown word in the document is a name or a term, rather than a slip."""
        return bool(self._document.spelling(word)) or not self._personal.is_typo(word)


def _ages(words: list[str], last_seen: dict[str, int], clock: int, oldest: int) -> Iterable[int]:
    return map(clock.__sub__, map(last_seen.get, words, repeat(clock - oldest)))


def _blend_weights(totals: list[float]) -> Array:
    """The weight of the n-gram probability, and then of one use in each source."""
    left, weights = 1.0, [0.0] * 8
    for source in (3, 7, 2, 6, 1, 5, 0, 4):  # the longest contexts first
        if total := totals[source]:
            weights[source] = left * _LIMITS[source] / (total + _DOUBTS[source])
            left -= weights[source] * total
    return np.array([left, *weights], np.float32)
