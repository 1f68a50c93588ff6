"""The embedded engine: every source's evidence, weighed by the ranker."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import repeat

import numpy as np

from foretype_engine import casing, ranker
from foretype_engine.arrays import Array
from foretype_engine.document import Query
from foretype_engine.evidence import BLEND, CAPITAL, FEATURES, LOWER, Evidence
from foretype_engine.model import SHIPPED, Model
from foretype_engine.ngrams import MAX_ORDER
from foretype_engine.personal import Personal
from foretype_engine.spelling import Corrector, learned
from foretype_engine.text import capitalise
from foretype_engine.vocabulary import UNKNOWN_ID

RANKER = SHIPPED / "embedded.ranker"
_PLACES_KEPT = 16  # the caret's, and those after the words that may be typed there
_LONGEST_ACRONYM = 4


@dataclass(slots=True)
class Scored:
    words: list[str]
    """Folded."""
    ids: list[int]
    """UNKNOWN_ID for a word that only the user or the document has."""
    features: Array
    slips: Array | None
    """The odds of typing the prefix for each word, if some words don't start with it."""
    probabilities: Array
    """They sum to 1."""
    capitals: Array
    """The probability that each word has its capitals here."""


def starting_scores(features: Array) -> Array:
    """The log probability of each word in lower case and with capitals, before the ranker."""
    return features[..., BLEND, None] + features[..., LOWER : CAPITAL + 1]


class Mix:
    def __init__(self, model: Model, personal: Personal) -> None:
        self.model, self.personal = model, personal
        self.ranker = ranker.load(RANKER, FEATURES)
        self._corrector = Corrector(model)
        self._evidence: dict[str, Evidence] = {}
        self._revision = self._version = -1

    def refresh(self, revision: int) -> None:
        """To be called before each query, with the personal store's revision."""
        if revision != self._revision:
            self._revision = revision
            self._evidence.clear()

    def score(self, query: Query, extra: Sequence[int] = (), breadth: int = 1) -> Scored:
        """The likely words for the prefix, after any `extra` ids. `breadth` is 1 for five."""
        vocabulary, evidence = self.model.vocabulary, self._evidence_at(query)
        found, in_doubt = evidence.candidates(
            query.prefix, casing.likelihoods(query)[0] < 1, breadth
        )
        corrections = self._corrections(query.prefix, in_doubt)
        if extra:
            found = vocabulary.by_word(extra) | found
        if corrections:
            found |= {word: vocabulary.ids.find(word) for word in corrections}
        words, ids = list(found), list(found.values())
        if not words:
            return Scored(words, ids, np.empty((0, len(FEATURES))), None, np.empty(0), np.empty(0))
        features = evidence.features(words, ids)
        slips = None
        if corrections:
            slips = np.fromiter(map(corrections.get, words, repeat(1.0)), np.float64, len(words))
        scores = self.ranker(features) + starting_scores(features)
        return Scored(words, ids, features, slips, *_probabilities(query, scores, slips))

    def rescore(self, query: Query, scored: Scored, scores: Array) -> Scored:
        """The same words with another ranker's scores: a row each, for lower case and capitals."""
        probabilities, capitals = _probabilities(query, scores, scored.slips)
        return replace(scored, probabilities=probabilities, capitals=capitals)

    def spellings(self, query: Query, scored: Scored, place: int) -> list[tuple[str, float]]:
        """The ways to write one of the scored words, each with its share."""
        word, chance = scored.words[place], scored.capitals.item(place)
        usual = math.exp(scored.features.item(place, CAPITAL))
        if casing.is_plain(query, usual, chance):
            return [(word, 1.0)]
        marked = self._marked(query, word, scored.ids[place])
        return casing.spellings(query, word, marked, usual, chance)

    def continuation(self, query: Query, word: str) -> tuple[str, float] | None:
        """What will likely follow a folded word here, by the user's habit or else the model's."""
        if self.personal.clock and (habit := self.personal.phrase(query.tokens, word)):
            return " ".join(habit[0]), habit[1]
        if found := self.model.ngrams.favourite((*query.tokens[-MAX_ORDER:], word)):
            number, probability, capitals = found
            vocabulary = self.model.vocabulary
            text = vocabulary.marked(number) if capitals > 0.5 else vocabulary.words[number]
            return text, probability * max(capitals, 1 - capitals)
        return None

    def _corrections(self, prefix: str, in_doubt: bool) -> dict[str, float]:
        """The words that the prefix may be a slip for, with the odds of that slip."""
        if len(prefix) < 2:
            return {}
        vocabulary = self.model.vocabulary
        ids, odds = (self._corrector.candidates if in_doubt else self._corrector.unmarked)(prefix)
        found = dict(zip(vocabulary.by_word(ids), odds, strict=True)) if ids else {}
        if in_doubt and len(prefix) >= learned.MIN_LETTERS:
            found |= learned.one_slip_away(prefix, self.personal.words(prefix[0]), vocabulary.ids)
        return found

    def _marked(self, query: Query, word: str, number: int) -> str:
        """The word with its capitals, as the user has it unless they shouted, or else the model."""
        is_new = number == UNKNOWN_ID
        if is_new or query.document.capitals.get(word):
            seen = query.document.spelling(word)
            if seen and (is_new or not seen.isupper() or len(word) <= _LONGEST_ACRONYM):
                return seen
        spelling, share, _ = self.personal.spellings.get(word, ("", 0.0, 0))
        if spelling and (is_new or share > 0.5):
            return spelling
        return capitalise(word) if is_new else self.model.vocabulary.marked(number)

    def _evidence_at(self, query: Query) -> Evidence:
        if query.document.version != self._version or len(self._evidence) >= _PLACES_KEPT:
            self._version = query.document.version
            self._evidence.clear()
        if query.before not in self._evidence:
            self._evidence[query.before] = Evidence(query, self.model, self.personal)
        return self._evidence[query.before]


def _probabilities(query: Query, scores: Array, slips: Array | None) -> tuple[Array, Array]:
    """Each word's probability given what was typed of it, and the share of that with capitals."""
    lower, capital = casing.likelihoods(query)
    chances = np.exp(scores.astype(np.float64))
    with_capital = chances[:, 1] if lower == capital else chances[:, 1] * (capital / lower)
    either = chances[:, 0] + with_capital
    probabilities = either if slips is None else either * slips
    return probabilities / sum(probabilities.tolist()), with_capital / either
