"""The user's short forms, and what each stands for."""

import re
import unicodedata
from collections.abc import Mapping

from foretype_engine.suggestion import Suggestion
from foretype_engine.text import APOSTROPHES, MAX_WORD, capitalise, fold

UNTYPABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
"""What would arrive as a key such as Tab or Escape, or is no character. A line break may be."""


class Abbreviations:
    """A short form may hold digits and symbols (`:sig`, `addr2`), but no white space."""

    def __init__(self, expansions: Mapping[str, str]) -> None:
        self._exact = {_composed(short): text for short, text in expansions.items()}
        self._longest = min(max(map(len, self._exact), default=0), MAX_WORD)

    def expand(self, text: str, *, multiline: bool) -> Suggestion | None:
        """The expansion of the short form that `text` ends in. Its cost doesn't grow with them."""
        if not self._exact or not text or text[-1].isspace():
            return None
        # Twice the length, for accents that were typed as separate marks.
        run = text[-2 * self._longest - 1 :].split()[-1]
        for start in range(len(run)):
            if start and _is_letter(run[start]) and _ends_in_word(run[:start]):
                continue  # `ty` at the end of `party`, `ll` in `we'll`
            expansion = self._expansion(_composed(run[start:]))
            if not expansion or UNTYPABLE.search(expansion):
                continue
            if multiline or len(f"{expansion}.".splitlines()) == 1:
                return Suggestion(expansion, len(run) - start)
        return None

    def _expansion(self, typed: str) -> str | None:
        if typed in self._exact:
            return self._exact[typed]
        # `Brb` at the start of a sentence gives `Be right back`.
        expansion = self._exact.get(fold(typed))
        return expansion and capitalise(expansion)


def _composed(short: str) -> str:
    return short if short.isascii() else unicodedata.normalize("NFC", short).replace("’", "'")


def _is_letter(character: str) -> bool:
    return character.isalnum() or unicodedata.category(character).startswith("M")


def _ends_in_word(text: str) -> bool:
    return _is_letter(text[-1]) or (text[-1] in APOSTROPHES and text[-2:-1].isalpha())
