"""From the probabilities of tokens to the probabilities of words.

One pass gives the probability of a spelling's first token. The spelling gets its share of that,
by how common it is among all that begin with the same token.
"""

from functools import lru_cache

import numpy as np

from foretype_engine.arrays import Array, largest
from foretype_engine.model import Model
from foretype_engine.neural.tokenizer import Tokenizer
from foretype_engine.text import capitalise

LOWER, MARKED, UPPER = CASES = range(3)
# How often any word starts a sentence, and is shouted. Shares are all that these decide.
STARTING, SHOUTED = 0.05, 0.005
UNLISTED = 1e-8  # the frequency taken for a word outside the vocabulary
NEGLIGIBLE = 1e-3  # beside the likeliest word
WORDS_KEPT = 2048
CHUNK = 2000  # words encoded at a time, while other threads wait


class Lexicon:
    def __init__(self, tokenizer: Tokenizer, token_count: int, model: Model) -> None:
        self._tokenizer = tokenizer
        self._vocabulary = vocabulary = model.vocabulary
        capitals = vocabulary.capitals
        weights = [1.01 - capitals, capitals + STARTING, np.full_like(capitals, SHOUTED)]
        self._frequencies = np.array(weights) * model.ngrams.unigrams
        self._frequencies[:, : vocabulary.first_word] = 0
        # By whether a space comes first, then case, then word.
        self._first = np.zeros((2, len(CASES), len(vocabulary)), np.min_scalar_type(token_count))
        for start in range(vocabulary.first_word, len(vocabulary), CHUNK):
            self._fill(range(start, min(start + CHUNK, len(vocabulary))))
        self._totals = np.array(
            [np.bincount(x.ravel(), self._frequencies.ravel(), token_count) for x in self._first],
            np.float32,
        ) + np.float32(UNLISTED)
        self._commonest = [self._commonest_words(spaced) for spaced in (0, 1)]
        pieces = tokenizer.pieces(token_count)
        self._ending = np.array([not p.removeprefix("'")[:1].isalpha() for p in pieces], np.float32)
        self._spellings = lru_cache(WORDS_KEPT)(self._spell)
        self.tokens = lru_cache(WORDS_KEPT)(lambda text: tuple(tokenizer.encode(text)))

    def likeliest(
        self, next_token: Array, prefix: str, spaced: bool, capital: bool, count: int
    ) -> list[int]:
        """The ids of the likeliest words with a prefix, or of the likeliest with a capital."""
        if not prefix:  # each token's commonest word is enough, and several times as quick
            words, shares = self._commonest[spaced]
            chances = next_token * shares
            tokens = np.flatnonzero(chances > chances.max() * NEGLIGIBLE)
            return list(words[tokens[largest(chances[tokens], count)]].tolist())
        low, high = self._vocabulary.span(prefix)
        cases = slice(MARKED, None) if capital else slice(UPPER)
        first = self._first[int(spaced), cases, low:high]
        each = (next_token / self._totals[int(spaced)]).take(first)
        each *= self._frequencies[cases, low:high]
        return [low + place for place in largest(each.sum(axis=0), count).tolist()]

    def spelled(self, next_token: Array, words: list[str], spaced: bool) -> Array:
        """[the first token's probability, the spelling's share of it, its tokens][word][case]."""
        table = np.array([self._spellings(word, spaced) for word in words])
        first, shares, lengths = table.transpose(2, 0, 1)
        return np.array([next_token.take(first.astype(np.intp)), shares, lengths], np.float32)

    def word_ends(self, next_token: Array) -> float:
        """The probability that the next token is no part of the word so far."""
        return float(np.einsum("i,i", next_token, self._ending))  # BLAS would start threads

    def _spell(self, word: str, spaced: bool) -> Array:
        """For a folded word in each of the CASES: its first token, its share, its length."""
        known = self._vocabulary.ids.get(word)
        marked = capitalise(word) if known is None else self._vocabulary.marked(known)
        found = []
        for case, text in enumerate((word, marked, word.upper())):
            tokens = self.tokens(" " * spaced + text)
            frequency = UNLISTED if known is None else self._frequencies[case, known]
            found.append((tokens[0], frequency / self._totals[int(spaced), tokens[0]], len(tokens)))
        return np.array(found, np.float32)

    def _commonest_words(self, spaced: int) -> tuple[Array, Array]:
        """For each token, the commonest word that begins with it, and that word's share."""
        first, totals = self._first[spaced], self._totals[spaced]
        most, words = np.zeros_like(totals), np.zeros(len(totals), np.int32)
        np.maximum.at(most, first, self._frequencies)
        cases, ids = np.nonzero((self._frequencies == most[first]) & (self._frequencies > 0))
        words[first[cases, ids]] = ids
        return words, most / totals

    def _fill(self, ids: range) -> None:
        words = self._vocabulary.words[ids.start : ids.stop]
        cased = words, [self._vocabulary.marked(word) for word in ids], map(str.upper, words)
        line = self._tokenizer.line
        for case, texts in enumerate(map(list, cased)):
            for spaced, joint in enumerate(("\n", "\n ")):
                tokens = np.array(self._tokenizer.encode(joint + joint.join(texts)))
                self._first[spaced, case, ids.start : ids.stop] = tokens[1:][tokens[:-1] == line]
