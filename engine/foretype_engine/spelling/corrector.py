"""Gathers the words that a prefix may be a misspelling of. The predictor ranks them by context."""

from bisect import bisect_left
from functools import cached_property, lru_cache

import numpy as np

from foretype_engine.arrays import Array, largest
from foretype_engine.model import Model
from foretype_engine.spelling import odds
from foretype_engine.spelling.index import CHUNK, LETTERS, Alphabet, Index
from foretype_engine.spelling.slips import Slips
from foretype_engine.spelling.sounds import Sounds, outline, plain

MIN_LETTERS = 3
_CANDIDATES = 14
_UNMARKED = 4
_ALIKE = 10
# Fewer letters than this are a slip away from thousands of words, so only common ones are tried.
_SHORT = 5
_COMMON_WORDS = 12_000
# Only so many are found by their sound: respelling is most of the time that the tables take.
_SPOKEN_WORDS = 35_000
# Several slips are looked for in this many letters, if no single one has found so likely a word.
_LONG = 5
_CONVINCING = 1e-7
_LETTERS_A_SLIP = 3
# A slip changes two bits of a signature at most. The nearest signatures are then compared in full.
_SIGNATURE_BITS = 6
_SIGNATURES = 60
_LENGTH_BITS = 31

Found = tuple[list[int], list[float]]
"""Word ids, and for each the odds that someone who means it types the prefix."""


class Corrector:
    """Its tables are built when they are first needed. Prefixes are folded."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.candidates = lru_cache(256)(self._candidates)

    def unmarked(self, prefix: str) -> Found:
        """Words that begin so but for their accents and apostrophes. Cheap enough for any key."""
        spellings, ids = self._marked
        bare = plain(prefix)
        start = bisect_left(spellings, bare)
        stop = bisect_left(spellings, bare + "\U0010ffff", start)
        if start == stop or not bare:
            return [], []
        likeliest = start + largest(self._model.ngrams.unigrams.take(ids[start:stop]), _UNMARKED)
        words = self._model.vocabulary.words
        found = {
            int(ids[place]): odds.UNMARKED * (1 if spellings[place] == bare else odds.UNFINISHED)
            for place in likeliest.tolist()
            if not words[ids[place]].startswith(prefix)
        }
        return list(found), list(found.values())

    def _candidates(self, prefix: str) -> Found:
        """Every kind of misspelling. No word that begins with the prefix is among them."""
        found = dict(zip(*self.unmarked(prefix), strict=True))
        bare = plain(prefix)
        vocabulary = self._model.vocabulary
        if len(bare) >= MIN_LETTERS and len(vocabulary) > vocabulary.first_word:
            self._search.add_to(found, bare)
            if bare != prefix or len(bare) >= LETTERS:
                _keep_best(found, *self._search.same_letters(bare))
        low, high = vocabulary.span(prefix)
        ids = [word for word in found if not low <= word < high]
        if len(ids) > _CANDIDATES:
            priors = self._model.ngrams.unigrams.data
            ids = sorted(ids, key=lambda word: -found[word] * priors[word])[:_CANDIDATES]
        return ids, [found[word] for word in ids]

    @cached_property
    def _marked(self) -> tuple[list[str], Array]:
        words = self._model.vocabulary.words
        marked = [i for i, word in enumerate(words) if "'" in word or not word.isascii()]
        pairs = sorted((bare, i) for i in marked if (bare := plain(words[i])) != words[i])
        return [bare for bare, _ in pairs], np.array([i for _, i in pairs], np.intp)

    @cached_property
    def _search(self) -> "_Search":
        vocabulary = self._model.vocabulary
        words = [""] * vocabulary.first_word + vocabulary.words[vocabulary.first_word :]
        spellings, ids = self._marked
        for word, spelling in zip(ids.tolist(), spellings, strict=True):
            words[word] = spelling
        return _Search(self._model, words)


class _Search:
    """Three ways to look: one slip in a prefix, a prefix's sound, several slips in a word."""

    def __init__(self, model: Model, words: list[str]) -> None:
        """`words` are the model's, made plain."""
        from rapidfuzz.distance import OSA  # slow to import, and most prefixes don't need it

        self._distance = OSA.distance
        self._words = model.vocabulary.words
        self._priors = priors = model.ngrams.unigrams
        ids = np.arange(model.vocabulary.first_word, len(words), dtype=np.int32)
        self._alphabet = Alphabet(words)
        rows = self._alphabet.rows(words)
        self._all = Index(rows, ids, priors)
        self._common = Index(rows, ids[largest(priors[ids], _COMMON_WORDS)], priors)
        self._signatures = _signatures(words, rows)[self._all.ids]
        self._slips = Slips(self._alphabet, model.language)
        self._dead_end = " "  # the last prefix that no one slip mended; more letters can't help

        self._sounds = Sounds(model.language)
        self._spoken = np.sort(ids[largest(priors[ids], _SPOKEN_WORDS)])
        respelled, outlines = [], []
        for some in np.array_split(self._spoken, len(self._spoken) // CHUNK + 1):
            said = self._sounds.respell("\n".join([words[i] for i in some.tolist()]))
            respelled.append(np.array(said.encode().split(b"\n")))
            outlines += outline(said).split("\n")
        self._respelled = np.concatenate(respelled)  # a list takes three times the memory
        self._outlines = Alphabet(outlines)
        places = np.arange(len(self._spoken), dtype=np.int32)
        self._by_sound = Index(self._outlines.rows(outlines), places, priors[self._spoken])

    def add_to(self, found: dict[int, float], typed: str) -> None:
        codes = self._alphabet.encode(typed)
        likeliest = 0.0
        if not typed.startswith(self._dead_end):
            index = self._common if len(typed) < _SHORT else self._all
            ids, chances = self._slips.find(codes, index, _CANDIDATES)
            if len(ids):
                likeliest = max((chances * self._priors.take(ids)).tolist())
                _keep_best(found, ids.tolist(), chances.tolist())
            elif index is self._all:
                self._dead_end = typed
        _keep_best(found, *self._sounding_like(self._sounds.respell(typed)))
        # A key is too short to tell the endings of the longest words apart.
        if len(typed) >= _LONG and (likeliest < _CONVINCING or len(typed) >= LETTERS):
            _keep_best(found, *self._several_slips(typed, codes))

    def same_letters(self, typed: str) -> Found:
        """For a stray accent or apostrophe, and for a slip that lies past the end of the key."""
        codes = self._alphabet.encode(typed)
        start, stop = self._all.span(codes)
        ids = self._all.ids[start:stop][:_UNMARKED].tolist()
        return ids, [odds.MISSING] * len(ids)

    def _sounding_like(self, said: str) -> Found:
        index = self._by_sound
        start, stop = index.span(self._outlines.encode(outline(said)))
        if start == stop or not said:
            return [], []
        weights = index.priors[start:stop]
        if stop - start > _ALIKE:
            is_whole = index.keys[start:stop] == index.keys[start]
            weights = np.where(is_whole, weights, weights * odds.UNFINISHED)
        places = index.ids.take(start + largest(weights, _ALIKE))
        respelled = self._respelled.take(places).tolist()
        chances = [self._sound_odds(said, meant.decode()) for meant in respelled]
        return self._spoken.take(places).tolist(), chances

    def _sound_odds(self, said: str, meant: str) -> float:
        whole = odds.SOUND_DIFFERS ** self._distance(said, meant)
        begun = odds.SOUND_DIFFERS ** self._distance(said, meant[: len(said)]) * odds.UNFINISHED
        return odds.SOUNDS_SAME * max(whole, begun)

    def _several_slips(self, typed: str, codes: list[int]) -> Found:
        start, stop = self._all.span(codes[:1])
        signature = sum({1 << code for code in codes}) | _length_bits(len(typed))
        differences = np.bitwise_count(self._signatures[start:stop] ^ signature)
        near = (differences <= _SIGNATURE_BITS).nonzero()[0]
        near = near[largest(-differences[near].view(np.int8), _SIGNATURES)]
        ids, chances = [], []
        for word in self._all.ids.take(start + near).tolist():
            slips = self._distance(typed, plain(self._words[word]))
            if slips <= len(typed) // _LETTERS_A_SLIP + 1:
                ids.append(word)
                chances.append(odds.SLIP_OF_SEVERAL**slips if slips else odds.UNMARKED_WORD)
        return ids, chances


def _keep_best(found: dict[int, float], ids: list[int], chances: list[float]) -> None:
    for word, chance in zip(ids, chances, strict=True):
        if chance > found.get(word, 0.0):
            found[word] = chance


def _signatures(words: list[str], rows: Array) -> Array:
    """A bit for each letter that a word holds, and a bit for each unit of its length."""
    lengths = np.fromiter(map(len, words), np.uint8, len(words))
    bits = np.array([_length_bits(length) for length in range(_LENGTH_BITS + 1)], np.int64)
    signatures: Array = bits.take(lengths, mode="clip")
    for column in rows.T:
        signatures |= np.int64(1) << column
    signatures &= ~1  # the padding
    return signatures


def _length_bits(length: int) -> int:
    return (1 << min(length, _LENGTH_BITS)) - 1 << 32
