"""The words that begin one slip away from what was typed."""

from itertools import pairwise

import numpy as np

from foretype_engine.arrays import Array, largest
from foretype_engine.spelling import odds
from foretype_engine.spelling.index import (
    BITS,
    CODES,
    LETTERS,
    SHIFTS,
    WIDTHS,
    Alphabet,
    Index,
    key,
)

_KEYBOARDS = {
    "de": "qwertzuiop asdfghjkl yxcvbnm",
    "fr": "azertyuiop qsdfghjklm wxcvbn",
    "ru": "ицукенгшщзх фывапролджэ ячсмитьбю",
}
_QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
_VOWELS = "aeiouyаеиоуыэюя"


class Slips:
    def __init__(self, alphabet: Alphabet, language: str) -> None:
        self._neighbours = _neighbours(_KEYBOARDS.get(language, _QWERTY), alphabet)
        vowels = [code for letter, code in alphabet.codes.items() if letter in _VOWELS]
        # Row c holds the odds of each letter for which c was typed; row CODES + c, those of each
        # letter that was left out before c.
        wrong = np.full((CODES, CODES), odds.WRONG, np.float32)
        wrong[np.ix_(vowels, vowels)] = odds.WRONG_VOWEL
        for one, other in self._neighbours:
            wrong[one, other] = odds.WRONG_NEIGHBOUR
        np.fill_diagonal(wrong, 0)
        missing = np.full((CODES, CODES), odds.MISSING, np.float32)
        np.fill_diagonal(missing, odds.MISSING_DOUBLE)
        letters = np.arange(1, len(alphabet.codes) + 1)
        self._odds = np.vstack([wrong, missing])[:, letters]
        self._letters = np.array([letters << shift for shift in SHIFTS]).repeat(2, axis=0)

    def find(self, codes: list[int], index: Index, count: int) -> tuple[Array, Array]:
        """The likeliest words' ids, and the odds of each one's slip. A word may come twice."""
        codes = codes[: LETTERS - 1]
        firsts, widths, chances = self._variants(codes, _first_doubt(codes, index))
        starts = index.keys.searchsorted(firsts)
        found = ((index.keys.take(starts, mode="clip") - firsts).view(np.uint64) < widths).nonzero()
        starts, firsts = starts[found], firsts[found]
        if not len(starts):
            return starts, starts
        sizes = index.keys.searchsorted(firsts + widths[found].view(np.int64)) - starts
        variant = np.arange(len(sizes)).repeat(sizes)
        places = np.arange(len(variant)) + (starts + sizes - sizes.cumsum()).take(variant)
        chances = chances[found].take(variant)
        chances[index.keys.take(places) != firsts.take(variant)] *= odds.UNFINISHED
        best = largest(chances * index.priors.take(places), count)
        return index.ids.take(places.take(best)), chances.take(best)

    def _variants(self, codes: list[int], last: int) -> tuple[Array, Array, Array]:
        """For each mended prefix: its first key, how many keys begin so, and the slip's odds."""
        typed, length = key(codes), len(codes)
        gaps, rows, firsts, widths, chances = [], [], [], [], []
        for place, code in enumerate(codes[: last + 1]):
            tail, rest = typed % WIDTHS[place], typed % WIDTHS[place + 1]
            head = typed - tail
            gaps += [head + rest, head + (tail >> BITS)]
            rows += [code, CODES + code]
            firsts.append(head + (rest << BITS))
            widths.append(WIDTHS[length - 1])
            chances.append(self._extra(codes, place))
            if place + 1 < length and code != codes[place + 1]:
                step = (codes[place + 1] - code) * (WIDTHS[place + 1] - WIDTHS[place + 2])
                firsts.append(typed + step)
                widths.append(WIDTHS[length])
                chances.append(odds.SWAPPED)
        filled = self._letters[: len(gaps)] + np.array(gaps)[:, None]
        filled_widths = np.array([WIDTHS[length], WIDTHS[length + 1]] * (len(gaps) // 2) + widths)
        filled_chances = self._odds.take(rows, axis=0)
        filled_chances[:2] *= odds.FIRST_LETTER
        return (
            np.concatenate((filled.ravel(), firsts)),
            filled_widths.view(np.uint64).repeat([filled.shape[1]] * len(gaps) + [1] * len(firsts)),
            np.concatenate((filled_chances.ravel(), chances)),
        )

    def _extra(self, codes: list[int], place: int) -> float:
        beside = [*codes[max(place - 1, 0) : place], *codes[place + 1 : place + 2]]
        if codes[place] in beside:
            return odds.EXTRA_DOUBLE
        for other in beside:
            if (codes[place], other) in self._neighbours:
                return odds.EXTRA_NEIGHBOUR
        return odds.EXTRA


def _first_doubt(codes: list[int], index: Index) -> int:
    """The number of leading letters that some word shares. A lone slip can't come later."""
    typed = key(codes)
    place = int(index.keys.searchsorted(typed))
    nearest = index.keys[max(place - 1, 0) : place + 1].tolist()
    difference = min([other ^ typed for other in nearest], default=0)
    return (BITS * LETTERS - difference.bit_length()) // BITS


def _neighbours(keyboard: str, alphabet: Alphabet) -> set[tuple[int, int]]:
    rows = [alphabet.encode(row) for row in keyboard.split()]
    pairs = {pair for row in rows for pair in pairwise(row)}
    for upper, lower in pairwise(rows):
        pairs.update(zip(lower, upper, strict=False), zip(lower, upper[1:], strict=False))
    return pairs | {(other, one) for one, other in pairs}
