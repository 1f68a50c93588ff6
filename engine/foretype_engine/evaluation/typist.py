"""Perfect typists, who read every list and never miss their word."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol

from foretype_engine.evaluation.documents import content_words
from foretype_engine.evaluation.measures import Tally
from foretype_engine.suggestion import Suggestion
from foretype_engine.text import WORD

# Typed straight after a pick, these take the place of the space that it added.
_FREE_AFTER_PICK = " \n.,;:!?)'"

Advance = Callable[[int], object]
"""Told how many further characters are done."""


class Assistant(Protocol):
    """A `Predictor`, or another program made to look like one."""

    def suggest(self, text: str, count: int, /) -> Sequence[Suggestion]: ...

    def learn(self, text: str, /) -> None: ...


def everyday(
    assistant: Assistant,
    documents: Iterable[str],
    count: int = 5,
    *,
    learn: bool = True,
    ignore_case: bool = False,
    advance: Advance = lambda characters: None,
) -> Iterator[Tally]:
    """Copies each document exactly, and Enter after it. Yields one tally a document.

    Before each letter of a word the typist takes the suggestion that gets furthest. That costs a
    key and adds a space, and removing an unwanted space costs another.
    """
    for document in documents:
        yield _copy(assistant, document, count, str.lower if ignore_case else str, advance)
        if learn:
            assistant.learn(document)


def papers(
    assistant: Assistant,
    documents: Iterable[str],
    count: int = 5,
    *,
    learn: bool = False,
    advance: Advance = lambda characters: None,
) -> Iterator[Tally]:
    """Types each document's content words, reading a list after each letter. Case is ignored."""
    for document in documents:
        tally, text = Tally(), ""
        for word in content_words(document):
            found = _letters_until_listed(assistant, text, word, count)
            add_paper_word(tally, len(word), found)
            text += word + " "
            advance(len(word) + 1)
        advance(max(len(document) + 1 - len(text), 0))
        yield tally
        if learn:
            assistant.learn(text)


def add_paper_word(tally: Tally, length: int, listed_after: int | None) -> None:
    """Counts a word that was first listed after so many letters, or never."""
    typed = listed_after or length
    tally.add_word(length, typed, found=listed_after is not None)
    tally.lists += typed
    tally.characters += length + 1
    tally.keys += typed + 1  # the pick, or the space


def _letters_until_listed(assistant: Assistant, before: str, word: str, count: int) -> int | None:
    for typed in range(1, len(word) + 1):
        offered = assistant.suggest(before + word[:typed], count)[:count]
        if any(s.replaces == typed and s.text.lower() == word for s in offered):
            return typed
    return None


def _copy(
    assistant: Assistant, document: str, count: int, fold: Callable[[str], str], advance: Advance
) -> Tally:
    words = [match.span() for match in WORD.finditer(document)]
    ends = {end for _, end in words}
    letters = {position for word in words for position in range(*word)}
    picked: set[int] = set()
    tally = Tally(characters=len(document) + 1)
    caret = 0
    while caret <= len(document):
        start, end = caret, 0
        if caret in letters:
            tally.lists += 1
            offered = assistant.suggest(document[:caret], count)[:count]
            reached = (_reach(document, caret, suggestion, fold) for suggestion in offered)
            end = max(ends.intersection(reached), default=0)
        stray_space = document[end : end + 1] not in _FREE_AFTER_PICK
        if end - caret > stray_space:
            picked.update(range(caret, end))
            tally.keys += 1 + stray_space
            caret = end + document.startswith(" ", end)
        else:
            tally.keys += 1
            caret += 1
        advance(caret - start)
    for start, end in words:
        typed = sum(position not in picked for position in range(start, end))
        tally.add_word(end - start, typed, found=typed < end - start)
    return tally


def _reach(document: str, caret: int, suggestion: Suggestion, fold: Callable[[str], str]) -> int:
    """Where the caret would land if the suggestion agrees with the document, else 0."""
    start = caret - suggestion.replaces
    end = start + len(suggestion.text)
    return end if start >= 0 and fold(document[start:end]) == fold(suggestion.text) else 0
