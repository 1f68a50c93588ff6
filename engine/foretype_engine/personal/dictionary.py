"""The shipped words of the languages in use, and whether an unknown word is a typo of one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from foretype_engine.personal.counts import FREE, WAITING

if TYPE_CHECKING:
    from foretype_engine.model import Model

# Short names are all one letter from some word, so only a long one can be taken for a typo, and
# only of a word that is used this often.
_LONG_NAME = 6
_COMMON = 2e-5
# Below this length, two slips lead from any word to some other.
_LONG_WORD = 7
_FAMILIAR = 1e-6
_ALPHABET_SAMPLE = 4000
# Slips in this many first letters are spelled out. After them, few enough words are left to scan.
_EARLY = 3
_RIVALS = 5


class Dictionary:
    def __init__(self, models: Sequence[Model]) -> None:
        self._models = models
        self._nearest = lru_cache(1024)(self._find_nearest)

    def __contains__(self, word: str) -> bool:
        return any(word in model.vocabulary.ids for model in self._models)

    def spelling(self, word: str) -> str:
        """How a folded word is usually written inside a sentence."""
        for model in self._models:
            if word in model.vocabulary.ids:
                return model.vocabulary.form(model.vocabulary.ids[word])
        return word

    def is_slip(self, word: str) -> bool:
        """Whether a folded word that isn't in the dictionary is one slip from a word that is."""
        return not self._is_possessive(word) and bool(self._nearest(word))

    def hold(self, word: str, *, is_name: bool, is_repeat: bool) -> int:
        """How far to trust a folded word that isn't in the dictionary: a value of Word.hold."""
        if self._is_possessive(word):
            return FREE
        if is_name and (len(word) < _LONG_NAME or self._nearest(word) < _FAMILIAR):
            return FREE
        if self._nearest(word) > (_COMMON if is_name else 0):
            return WAITING
        if is_repeat or len(word) < (_LONG_NAME if is_name else _LONG_WORD):
            return FREE
        # It may still be a typo. Until it comes again it stays out of the real word's way.
        return max(self._shared_starts(word), default=FREE)

    def _is_possessive(self, word: str) -> bool:
        return word.endswith("'s") and word[:-2] in self

    def _find_nearest(self, word: str) -> float:
        """The probability of the likeliest word that is one slip away, or 0."""
        slips = set(_slips(word, self._alphabet))
        likeliest = 0.0
        for model in self._models:
            ids = [*map(model.vocabulary.ids.find, model.vocabulary.ids.among(slips))]
            ids += _near(model, word, _EARLY, slips=1)
            likeliest = max([likeliest, *map(model.ngrams.unigrams.item, ids)])
        return likeliest

    def _shared_starts(self, word: str) -> Iterator[int]:
        """For each familiar word within two slips of `word`, how many letters both begin with."""
        from rapidfuzz.distance import Prefix

        for model in self._models:
            for other in _near(model, word, 2, slips=2)[:_RIVALS]:
                if model.ngrams.unigrams[other] >= _FAMILIAR:
                    yield Prefix.similarity(word, model.vocabulary.words[other])

    @cached_property
    def _alphabet(self) -> set[str]:
        letters = {"'"}
        for model in self._models:
            words = model.vocabulary.words[model.vocabulary.first_word :]
            letters.update(*words[:: len(words) // _ALPHABET_SAMPLE + 1])
        return letters


def _near(model: Model, word: str, shared: int, slips: int) -> list[int]:
    """The ids of words that share its first letters and are within some slips, nearest first."""
    from rapidfuzz import distance, process  # slow to import, and seldom needed

    start, stop = model.vocabulary.span(word[:shared])
    words, scorer = model.vocabulary.words[start:stop], distance.OSA.distance
    found = process.extract(word, words, scorer=scorer, score_cutoff=slips, limit=None)
    return [start + place for _, _, place in found]


def _slips(word: str, alphabet: set[str]) -> Iterator[str]:
    """Every string that is one early letter away: missing, extra, wrong or swapped."""
    for place in range(min(len(word) + 1, _EARLY)):
        head, tail, rest = word[:place], word[place:], word[place + 1 :]
        yield head + rest
        yield head + rest[:1] + tail[:1] + rest[1:]
        for letter in alphabet:
            yield head + letter + tail
            yield head + letter + rest
