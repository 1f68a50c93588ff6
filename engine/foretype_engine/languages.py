"""The languages that ship, and how each spaces its punctuation. Light enough to import anywhere."""

import locale
import os
import re
from dataclasses import dataclass

NAMES = {"en": "English", "de": "Deutsch", "fr": "Français", "es": "Español"}
DEFAULT = "en"

_APOSTROPHES = ("'", "’")
# Windows spells its locales out: "German_Germany".
_WINDOWS_NAMES = {"english": "en", "german": "de", "french": "fr", "spanish": "es"}


@dataclass(frozen=True, slots=True)
class Rules:
    """What happens to the space that a pick adds."""

    space_before: str = ""
    """Closing punctuation that keeps the space before it."""
    closing_quotes: str = "”»"
    """Marks that can only close a quotation. Straight quotes open as well, so they aren't here."""
    elisions: frozenset[str] = frozenset()
    """Words that lose their last vowel to an apostrophe, in lower case and without it."""

    def joins_next(self, word: str) -> bool:
        """Whether `word` is an elided form such as `l'`, which the next word follows directly."""
        return word.endswith(_APOSTROPHES) and word[:-1].lower() in self.elisions


_FRENCH_ELISIONS = "c ç d j l m n s t qu jusqu lorsqu puisqu quoiqu"
_RULES = {
    "de": Rules(closing_quotes="“‘«"),
    "fr": Rules(space_before=";:!?»", elisions=frozenset(_FRENCH_ELISIONS.split())),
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
