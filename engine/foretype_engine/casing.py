"""How a predicted word is written, given what was typed of it and where it stands."""

import unicodedata

from foretype_engine.document import Query
from foretype_engine.text import MARKS, capitalise

# How often a word that takes a capital is begun without one (`londo`), and the reverse.
NAME_TYPED_LOWER = 0.15
WORD_TYPED_CAPITAL = 0.002
# Beyond this share of its uses, only one spelling of a word is offered.
_SURE = 0.97


def is_shouting(query: Query) -> bool:
    if len(query.typed) > 1:
        return query.typed.isupper() and query.typed[:2] != "I'" and query.typed[:2] != "I’"
    if query.typed.islower():
        return False
    words = [token for token in query.written[-4:] if token not in MARKS][-2:]
    in_line = "\n" not in query.written[-2:]
    return len(words) == 2 and in_line and all(map(str.isupper, words)) and len("".join(words)) > 4


def likelihoods(query: Query) -> tuple[float, float]:
    """How likely the case that was typed is, for a word in lower case and for one with capitals."""
    typed = query.typed
    if len(typed) > 1 and typed.isupper():
        return 0.05, 1.0
    if not typed or query.sentence_start or typed.upper() == typed.lower():
        return 1.0, 1.0
    if typed.islower():
        return 1.0, NAME_TYPED_LOWER
    return (1.0, 1.0) if is_shouting(query) else (WORD_TYPED_CAPITAL, 1.0)


def spellings(
    query: Query, word: str, marked: str, usual: float, chance: float
) -> list[tuple[str, float]]:
    """The ways to write a folded word here, each with its share.

    `marked` is its spelling with capitals, `usual` how often it has that in mid-sentence, and
    `chance` how likely that is in this place.
    """
    typed = query.typed
    if not typed.isascii():
        typed = unicodedata.normalize("NFC", typed).replace("’", "'")
    if is_shouting(query):
        return [(marked if usual > 0.5 and marked[:2].isupper() else word.upper(), 1.0)]
    if typed[1:] != typed[1:].lower():
        is_as_typed = word.startswith(query.prefix) and not marked.startswith(typed)
        return [(typed + word[len(query.prefix) :] if is_as_typed else marked, 1.0)]
    if typed != typed.lower() or (not typed and query.sentence_start):
        is_name = usual > 0.5 or (typed and marked.startswith(typed) and not query.sentence_start)
        return [(marked if is_name else capitalise(word), 1.0)]
    if usual > _SURE or marked == word:
        return [(marked, 1.0)]
    if query.sentence_start:
        chance = usual * NAME_TYPED_LOWER / (1 - usual + usual * NAME_TYPED_LOWER)
    if chance < 1 - _SURE:
        return [(word, 1.0)]
    return [(word, 1 - chance), (marked, chance)]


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
