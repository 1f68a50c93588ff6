"""From probabilities to what is shown: the list that saves the most keys, and the next letters."""

from bisect import insort
from collections.abc import Callable, Iterator

import numpy as np

from foretype_engine import casing
from foretype_engine.arrays import largest
from foretype_engine.document import Query
from foretype_engine.mix import Mix
from foretype_engine.model import Model
from foretype_engine.paper_engines import Scorer
from foretype_engine.text import fold

_USUAL_COUNT = 5
# The keys that listing a word now saves, by how many letters it still lacks. Favouring
# long words saved less: one that is left out will most likely be listed a letter later anyway.
_WORTH = (0.5, 0.9, 1.0)
# The first entry may be listed again with what follows it, if it and the phrase are this likely.
_LEADS_A_PHRASE = 0.2
_LEAST_PHRASE = 0.07
_PHRASE_WORTH = 0.7  # keys for each further word; these three gave 0.4 point on the tuning texts
_PAPER_CANDIDATES = 128
# The ranker knows more than the n-grams do, so the words that it left out count for less.
_OTHER_WORDS = 0.8


def breadth(count: int, spare: int) -> int:
    """How many times the usual number of candidates a list needs."""
    return max(1, (count + spare + 3) // _USUAL_COUNT)


def worth(word: str, prefix: str) -> float:
    """The keys saved by listing a folded word now, if it is the one that is meant."""
    lacking = len(word) - len(prefix)
    return _WORTH[lacking if lacking < len(_WORTH) and word.startswith(prefix) else -1]


def by_keys_saved(
    query: Query, mix: Mix, count: int, spare: int, written: Callable[[str], str | None]
) -> list[str]:
    """The embedded engine's list. `written` may turn texts down, `spare` of them as a rule."""
    scored = mix.score(query, breadth=breadth(count, spare))
    probabilities, prefix = scored.probabilities.tolist(), query.prefix
    places = sorted(range(len(probabilities)), key=probabilities.__getitem__, reverse=True)
    offers: list[tuple[float, str]] = []  # minus the value, so that the best sort first
    for place in places:
        probability, word = probabilities[place], scored.words[place]
        if len(offers) >= count and probability * _WORTH[-1] <= -offers[count - 1][0]:
            break
        value = probability * worth(word, prefix)
        for spelling, share in mix.spellings(query, scored, place):
            if text := written(spelling):
                insort(offers, (-value * share, text))
    if offers and count > 2 and query.case != "shouting":
        phrase, value = _phrase(query, mix, offers[0][1], -offers[0][0])
        if value > _LEAST_PHRASE and (text := written(phrase)):
            insort(offers, (-value, text))
    return list(dict.fromkeys([text for _, text in offers[:count]]))  # ß and ss shout alike


def _phrase(query: Query, mix: Mix, word: str, value: float) -> tuple[str, float]:
    """A listed word with what likely follows it, and the keys that listing this too would save."""
    found = mix.continuation(query, fold(word)) if value > _LEADS_A_PHRASE else None
    if not found:
        return word, 0.0
    rest, probability = found
    further_keys = _PHRASE_WORTH * probability * len(rest.split())
    return f"{word} {rest}", value * min(further_keys, 0.99)  # never ahead of the word alone


def by_paper(query: Query, model: Model, scorer: Scorer) -> Iterator[str]:
    """The words in the order that one of the papers' engines puts them."""
    vocabulary = model.vocabulary
    ids = map(vocabulary.ids.find, query.document.tokens())
    low, high = vocabulary.span(query.prefix)
    scores = scorer.scores([i for i in ids if i >= vocabulary.first_word], low, high)
    offered = np.flatnonzero(np.isfinite(scores))
    best = offered[largest(scores[offered], _PAPER_CANDIDATES)]
    for word in (low + best[np.argsort(-scores[best], kind="stable")]).tolist():
        usual = float(vocabulary.capitals[word])
        ways = casing.spellings(
            query, vocabulary.words[word], vocabulary.marked(word), usual, usual
        )
        yield max(ways, key=lambda way: way[1])[0]


def next_letters(query: Query, mix: Mix, is_open: Callable[[str], bool]) -> dict[str, float]:
    """The ranker's probabilities for the leading words, and the n-grams' for all the others."""
    vocabulary, ngrams, at = mix.model.vocabulary, mix.model.ngrams, len(query.prefix)
    scored = mix.score(query, breadth=2)
    rest = ngrams.distribution(ngrams.context(query.tokens))
    low, high = vocabulary.span(query.prefix)
    total = float(rest[low:high].sum(dtype=np.float64)) or 1.0
    rest[scored.ids] = 0
    letters: dict[str, float] = {}
    while low < high:
        start = vocabulary.words[low][: at + 1]
        end = vocabulary.span(start)[1] if len(start) > at else low + 1
        letters[start[at:]] = _OTHER_WORDS * float(rest[low:end].sum()) / total
        low = end
    leading = 1 - sum(letters.values())
    for word, probability in zip(scored.words, scored.probabilities.tolist(), strict=True):
        if word.startswith(query.prefix) and is_open(word):
            letters[word[at : at + 1]] = letters.get(word[at : at + 1], 0) + leading * probability
    total = sum(letters.values())
    likeliest = sorted(letters, key=letters.__getitem__, reverse=True)
    return {letter: letters[letter] / total for letter in likeliest if letter and letters[letter]}
