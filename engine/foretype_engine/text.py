"""What a word is, in any script written with spaces. Imports no numpy.

Text becomes tokens: words as they were written, and a few marks that stand for all the rest.
A run that holds digits or symbols (a card number, an address, a key) becomes a single mark, so
nothing that is built from tokens can keep it.
"""

import unicodedata
from collections.abc import Sequence

import regex

MAX_WORD = 64
APOSTROPHES = "'’"

LINE = "\n"
NUMBER = "0"
SYMBOLS = "#"
OPENERS = frozenset('("')
SENTENCE_ENDS = frozenset([LINE, ".", "!", "?"])
# Every mark sorts before every folded word.
MARKS = SENTENCE_ENDS | OPENERS | {NUMBER, SYMBOLS, ",", ";", ":", ")", "-", "--", "/", "...", "&"}

_LETTERS = r"\p{L}[\p{L}\p{M}\u200c\u200d]*"
WORD = regex.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*")
_OPEN_WORD = regex.compile(rf"(?r){WORD.pattern}['’]?")
_EDGES = regex.compile(r"([^\p{L}\p{N}@#$\\]*)(.*[\p{L}\p{M}\p{N}])?(.*)", regex.DOTALL)
_JOINT = regex.compile(r"(-+|[/,;&–—…]|\.{2,})")
_INITIALS = regex.compile(r"\p{L}(?:\.\p{L})+")
_PUNCTUATION = regex.compile(r"\.{2,}|--+|.", regex.DOTALL)
_SAME_MARK = {
    **{mark: mark for mark in ".!?,;:()/&"},
    **dict.fromkeys("-–—", "--"),
    **dict.fromkeys("[{", "("),
    **dict.fromkeys("]}", ")"),
    **dict.fromkeys("।۔։።", "."),
    "…": "...",
    "؟": "?",
    "،": ",",
}
_OPENING_QUOTES = "\"'“‘„«¿¡"
# The full stop after these ends no sentence.
_SHORTENED = frozenset(["mr", "mrs", "ms", "dr", "prof", "st", "vs", "cf", "mme", "sr", "sra"])


def fold(word: str) -> str:
    """The key under which every spelling of a word is filed: composed, lower case, straight '."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word.lower()).replace("’", "'")


def current_word(text: str) -> str:
    """The part of a word that `text` ends in, as typed: `wor` in `(wor`, `don’` in `I don’`."""
    end = text[-4 * MAX_WORD :]
    run = end[end.rfind(" ") + 1 :]
    if not run or run.isalpha():  # nearly always, and several times as quick
        return run
    match = _OPEN_WORD.match(run)
    return match[0] if match else ""


def tokens(text: str) -> list[str]:
    """Words (composed, in their own case, with straight apostrophes) and MARKS."""
    found: list[str] = []
    for number, line in enumerate(text.split("\n")):
        if number:
            found.append(LINE)
        for run in line.split():
            found += run_tokens(run)
    return found


def run_tokens(run: str) -> tuple[str, ...]:
    """The tokens of one run of characters that holds no white space."""
    if len(run) > 2 * MAX_WORD:
        return (SYMBOLS,)
    if run.isascii() and run.isalpha() and len(run) <= MAX_WORD:
        return (run,)
    return _split_run(run)


def starts_sentence(before: Sequence[str]) -> bool:
    """Whether a word that follows these tokens is the first of a sentence."""
    for token in reversed(before):
        if token not in OPENERS:
            return token in SENTENCE_ENDS
    return True


def capitalise(word: str) -> str:
    return word[:1].title() + word[1:]


def _split_run(run: str) -> tuple[str, ...]:
    match = _EDGES.match(unicodedata.normalize("NFC", run).replace("’", "'"))
    assert match  # every part of the pattern is optional
    opening, body, closing = match.groups("")
    if not body:
        return (*_marks(opening + closing, quotes=opening in _OPENING_QUOTES),)
    if closing.startswith(".") and not closing.startswith("..") and _is_shortened(body):
        closing = closing[1:]
    return (*_marks(opening.lstrip("."), quotes=True), *_body(body), *_marks(closing, quotes=False))


def _is_shortened(body: str) -> bool:
    is_initial = len(body) == 1 and body.isupper() and body != "I"
    return is_initial or body.lower() in _SHORTENED or bool(_INITIALS.fullmatch(body))


def _body(body: str) -> list[str]:
    parts = _JOINT.split(body)
    if not all(WORD.fullmatch(word) and len(word) <= MAX_WORD for word in parts[::2]):
        return [NUMBER if body.lstrip("$#")[:1].isdigit() else SYMBOLS]
    parts[1::2] = ["-" if joint == "-" else _mark(joint) for joint in parts[1::2]]
    return parts


def _marks(punctuation: str, *, quotes: bool) -> list[str]:
    found: list[str] = []
    for sign in _PUNCTUATION.findall(punctuation):
        mark = '"' if quotes and sign in _OPENING_QUOTES else _mark(sign)
        if mark and not (found and (found[-1] == mark or found[-1] in SENTENCE_ENDS)):
            found.append(mark)
    return found


def _mark(sign: str) -> str:
    if len(sign) > 1:
        return "..." if sign[0] == "." else "--"
    return _SAME_MARK.get(sign, "")
