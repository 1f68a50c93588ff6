"""What a pick types, and what the keys straight after it do."""

from dataclasses import dataclass

import regex

from foretype.composer.edits import plain, rewrite
from foretype.composer.field import Field
from foretype.composer.lists import Shown
from foretype_engine.languages import Rules
from foretype_engine.suggestion import Suggestion
from foretype_engine.text import APOSTROPHES, WORD
from foretype_platform.events import Edit, FieldKind

CLOSING = ".,;:!?)"
ENTER_CHORDS = ("Return", "KP_Enter", "Shift+Return")
_WORD_PART = regex.compile(r"[\p{L}\p{M}\p{N}'’]*")
_WORD_GOES_ON = regex.compile(r"[\p{L}\p{M}\p{N}]|['’]\p{L}")
_STANDS_APART = regex.compile(r"[\]}%…\p{So}\p{Emoji_Modifier}\ufe0f]")


@dataclass(slots=True, repr=False)
class Pick:
    """`old` gave way to `new`. It stands until the next key, or until the text is found changed."""

    old: str
    new: str
    edit: Edit
    breaks: int
    loose_space: bool
    """The added space may still give way to punctuation."""

    @property
    def keys_saved(self) -> int:
        return len(self.new) - len(self.old) - 1

    def undo(self) -> Edit | None:
        return rewrite(self.new, self.old)


def plan(field: Field, suggestion: Suggestion, word: str, rules: Rules) -> Pick | None:
    """Put `word` in the place that `suggestion` replaces, unless that risks other text."""
    tracker = field.tracker
    if suggestion.replaces > len(tracker.text):
        return None
    old = tracker.text[len(tracker.text) - suggestion.replaces :]
    spaced = field.kind != FieldKind.LINE and not rules.joins_next(word)
    new = " " * (not old and _needs_space(tracker.text, rules)) + word + " " * spaced
    edit = rewrite(old, new)
    if edit is None:
        return None
    # Over a selection, the first Backspace would only delete that.
    if edit.delete and (tracker.selected or not tracker.knows_start_of(len(old))):
        return None
    return Pick(old, new, edit, tracker.breaks, loose_space=spaced)


def bring_up_to_date(field: Field, shown: Shown, suggestion: Suggestion) -> Suggestion | None:
    """The suggestion against the text as it is now, if the caret is still in the same word."""
    text, then = field.tracker.text, shown.answer.request.text
    moved = field.tracker.position - shown.position
    replaces = suggestion.replaces + moved
    if not 0 <= replaces <= len(text):
        return None
    stem = plain(then[: len(then) - suggestion.replaces][-100:])
    if not plain(text[: len(text) - replaces]).endswith(stem):
        return None
    if moved > 0 and not _WORD_PART.fullmatch(text[-moved:]):
        return None
    return Suggestion(suggestion.text, replaces)


def is_in_word(character: str) -> bool:
    return bool(WORD.match(character)) or character.isdigit()


def continues_word(after: str) -> bool:
    """Whether the caret, with `after` behind it, is inside a word."""
    return bool(_WORD_GOES_ON.match(after))


def closing_chords(text: str, rules: Rules) -> set[str]:
    """The keys before which the space that a pick added goes away."""
    marks = set(CLOSING + APOSTROPHES + rules.closing_quotes) - set(rules.space_before)
    return {*marks, *ENTER_CHORDS, *'"' * _is_quote_open(text)}


def _is_quote_open(text: str) -> bool:
    return plain(text.rpartition("\n")[2]).count('"') % 2 == 1


def _needs_space(text: str, rules: Rules) -> bool:
    if text.endswith('"'):
        return not _is_quote_open(text)
    if text.endswith("«") and "»" in rules.space_before:
        return True
    last = text[-1:]
    return bool(last) and (
        last in CLOSING + rules.closing_quotes or bool(_STANDS_APART.match(last))
    )
