"""The popup's content for a list."""

from foretype.composer.field import Field
from foretype.composer.lists import Shown
from foretype.views import Entry
from foretype_engine.text import fold


def entries(shown: Shown, field: Field) -> tuple[Entry, ...]:
    labels = field.settings.keys.pick
    if shown.is_offer:
        return (Entry(labels[0] if labels else "", f"suggest in {field.app}"),)
    text = shown.answer.request.text
    return tuple(
        Entry(
            label=labels[slot] if slot < len(labels) else "",
            text=each.text,
            typed=_shared_start(text[len(text) - each.replaces :], each.text),
        )
        for slot, each in enumerate(shown.suggestions)
    )


def _shared_start(typed: str, word: str) -> int:
    pairs = list(zip(fold(typed), fold(word), strict=False))
    return next((at for at, (one, other) in enumerate(pairs) if one != other), len(pairs))
