"""The languages that ship, and how each spaces its punctuation. Light enough to import anywhere."""

import locale
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

NAMES = {"en": "English", "de": "Deutsch", "fr": "Français", "es": "Español"}
DEFAULT = "en"

# Windows spells its locales out: "German_Germany".
_WINDOWS_NAMES = {"english": "en", "german": "de", "french": "fr", "spanish": "es"}


@dataclass(frozen=True, slots=True)
class Rules:
    """What happens to the space that a pick adds."""

    space_before: str = ""
    """Closing punctuation that keeps the space before it."""
    closing_quotes: str = "”»"
    """Marks that can only close a quotation. Straight quotes open as well, so they aren't here."""
    elisions: Mapping[str, str] = field(default_factory=dict)
    """Each word that loses its last vowel before another, by its elided form."""

    def elision(self, word: str) -> str:
        """The elided form that a word opens with, as it is written there; or nothing."""
        head, apostrophe, _ = word.replace("’", "'").lower().partition("'")
        return word[: len(head) + 1] if head + apostrophe in self.elisions else ""

    def joins_next(self, word: str) -> bool:
        """Whether `word` is an elided form such as `l'`, which the next word follows directly."""
        return bool(word) and self.elision(word) == word


_FRENCH_ELISIONS = "ce de je le me ne se te que jusque lorsque puisque quoique"
_RULES = {
    "de": Rules(closing_quotes="“‘«"),
    "fr": Rules(
        space_before=";:!?»", elisions={f"{word[:-1]}'": word for word in _FRENCH_ELISIONS.split()}
    ),
}
_PLAIN = Rules()


def rules(code: str) -> Rules:
    """The rules of a language; those of English for a code that has none of its own."""
    return _RULES.get(code, _PLAIN)


def from_locale() -> str:
    """The shipped language that the user's locale asks for, or English."""
    wanted = [
        *os.environ.get("LANGUAGE", "").split(":"),
        os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG"),
        locale.getlocale()[0],
    ]
    for name in filter(None, wanted):
        language = re.split(r"[_.@-]", name)[0].lower()
        code = _WINDOWS_NAMES.get(language, language)
        if code in NAMES:
            return code
    return DEFAULT
