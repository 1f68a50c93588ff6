"""How a predicted word is written, given what was typed of it and where it stands."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from foretype_engine.text import LINE, MARKS, capitalise, starts_sentence

if TYPE_CHECKING:
    from foretype_engine.document import Query

Case = Literal["open", "lower", "opening", "lower opening", "capital", "mixed", "shouting"]

# How likely each case is to be typed for a word in lower case, and for one with capitals.
# A name is often begun without its capital (`londo`), and must still be found.
_LIKELIHOODS: dict[Case, tuple[float, float]] = {
    "open": (1.0, 1.0),  # nothing typed, in mid-sentence
    "lower": (1.0, 0.08),
    "opening": (1.0, 1.0),  # a sentence's first word, which has a capital anyway
    "lower opening": (1.0, 0.5),
    "capital": (0.002, 1.0),
    "mixed": (0.002, 1.0),  # McD, iP
    "shouting": (0.1, 1.0),
}
# Beyond this share of its uses, only one spelling of a word is offered.
_SURE = 0.97


def case_of(typed: str, written: Sequence[str]) -> Case:
    """`written` is the tokens before the word."""
    if typed.islower():
        return "lower opening" if starts_sentence(written) else "lower"
    if typed[1:] != typed[1:].lower():
        return "shouting" if typed.isupper() else "mixed"
    if _was_shouting(written):
        return "shouting"
    if starts_sentence(written):
        return "opening"
    return "open" if typed == typed.lower() else "capital"


def likelihoods(query: Query) -> tuple[float, float]:
    return _LIKELIHOODS[query.case]


def is_plain(query: Query, usual: float, chance: float) -> bool:
    """Whether `spellings` would give just the folded word, as it does most of the time."""
    if query.case == "lower opening":
        return usual < 0.5
    return chance < 1 - _SURE and usual <= _SURE and query.case in ("open", "lower")


def spellings(
    query: Query, word: str, marked: str, usual: float, chance: float
) -> list[tuple[str, float]]:
    """The ways to write a folded word here, each with its share.

    `marked` is its spelling with capitals, `usual` how often it has that in mid-sentence, and
    `chance` how likely that is in this place.
    """
    if is_plain(query, usual, chance):
        return [(word, 1.0)]
    match query.case:
        case "shouting":
            only = marked if usual > 0.5 and marked[:2].isupper() else word.upper()
        case "mixed":
            typed = unicodedata.normalize("NFC", query.typed).replace("’", "'")
            is_as_typed = word.startswith(query.prefix) and not marked.startswith(typed)
            only = typed + word[len(query.prefix) :] if is_as_typed else marked
        case "opening":
            only = marked if usual > 0.5 else capitalise(word)
        case "capital":
            only = marked if usual > 0.5 or marked[0].isupper() else capitalise(word)
        case _ if usual > _SURE or marked == word:
            only = marked
        case _:
            chance = usual**2 if query.case == "lower opening" else chance
            return [(word, 1 - chance), (marked, chance)]
    return [(only, 1.0)]


def in_users_characters(text: str, query: Query) -> str:
    """With the user's own apostrophe, and their accents as typed, so a pick need delete nothing."""
    typed = query.typed
    if "'" in text:
        seen = query.before + typed
        if seen.rfind("’") > seen.rfind("'"):
            text = text.replace("'", "’")
    if not typed.isascii() and text.startswith(composed := unicodedata.normalize("NFC", typed)):
        return typed + text[len(composed) :]
    return text


def _was_shouting(written: Sequence[str]) -> bool:
    """Whether the last two words on the line are in capitals, and more than an `I` or an `OK`."""
    if written[-1].islower() or LINE in written[-2:]:
        return False
    words = [token for token in written[-4:] if token not in MARKS][-2:]
    return len(words) == 2 and all(map(str.isupper, words)) and len("".join(words)) > 4
