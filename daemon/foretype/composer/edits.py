"""The fewest keys that turn one piece of text into another, where that is safe."""

import unicodedata

import regex

from foretype_platform.events import Edit

_CLUSTER = regex.compile(r"\X")
# What applications substitute as we type, one character for one.
_PLAIN = str.maketrans("\u00a0\u202f’‘“”„\r", '  \'\'"""\n')


def plain(text: str) -> str:
    return text.translate(_PLAIN)


def clusters(text: str) -> list[str]:
    return _CLUSTER.findall(text)


def can_delete(text: str) -> bool:
    """Toolkits disagree on what Backspace takes from an emoji sequence or a combining accent."""
    return len(clusters(text)) == len(text)


def rewrite(old: str, new: str) -> Edit | None:
    """The edit that leaves `new` where `old` ends the text. None if `old` can't be deleted."""
    olds, news = clusters(old), clusters(new)
    kept = 0
    while kept < min(len(olds), len(news)) and _same(olds[kept], news[kept]):
        kept += 1
    deleted = "".join(olds[kept:])
    return Edit(len(deleted), "".join(news[kept:])) if can_delete(deleted) else None


def _same(one: str, other: str) -> bool:
    return plain(unicodedata.normalize("NFC", one)) == plain(unicodedata.normalize("NFC", other))


def is_typable(text: str, *, multiline: bool) -> bool:
    """A control character would arrive as a key such as Tab or Enter, and not as text."""
    return not any(
        unicodedata.category(character) == "Cc" and not (multiline and character == "\n")
        for character in text
    )
