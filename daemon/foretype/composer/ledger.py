"""Which typed text is settled enough to learn.

Text counts only once the field has echoed it, and only in whole runs between spaces that the user
typed without a break. It then waits here, and is struck out if it disappears from the field. It
settles when the focus leaves, when the message is sent, when a finished sentence has been left
alone for IDLE_MS, or when the caret is far past it.
"""

from dataclasses import dataclass

import regex

from foretype.composer.edits import plain

IDLE_MS = 4000
OPEN_CHARACTERS = 300  # this much behind the caret may still be deleted
MOST_PIECES = 32
CONTEXT = 200

_FIRST_SPACE = regex.compile(r"\s")
_LAST_SPACE = regex.compile(r"(?r)\s")
_LAST_BREAK = regex.compile(r"(?r)\s|[.,;:!?)]$")
_LAST_SENTENCE = regex.compile(r"(?r)[.!?][\"')]*\s|\n")
_RUN = regex.compile(r"\S+\s*")


@dataclass(frozen=True, slots=True, repr=False)
class Piece:
    before: str
    text: str

    def split(self, at: int) -> tuple["Piece", "Piece"]:
        head = self.text[:at]
        return Piece(self.before, head), Piece((self.before + head)[-CONTEXT:], self.text[at:])


class Ledger:
    """Positions count characters typed, less those deleted, as the Tracker's do."""

    def __init__(self) -> None:
        self._settled: list[Piece] = []
        self._waiting: list[Piece] = []
        self._start = 0
        self._echoed = ""
        self._end = 0
        self._anchored = False

    @property
    def is_empty(self) -> bool:
        return not self._waiting and self._end <= self._start

    def take(self) -> list[Piece]:
        settled, self._settled = self._settled, []
        return [piece for piece in settled if piece.text.strip()]

    def echo(self, text: str, position: int, *, anchored: bool) -> None:
        """The field holds `text`, which ends at `position`."""
        self._echoed, self._end, self._anchored = text, position, anchored
        if position - self._start > 2 * OPEN_CHARACTERS:
            run = self._run()
            cut = _end_of(_LAST_SPACE, run.text[:-OPEN_CHARACTERS])
            self._settled.append(run.split(cut)[0])
            self._start = position - len(run.text) + cut

    def deleted_to(self, position: int) -> None:
        self._start = min(self._start, position)
        if position < self._end:
            self._echoed, self._end = self._echoed[: position - self._end], position

    def interrupt(self, position: int, *, word_is_whole: bool = False) -> None:
        """Typing stops here and starts anew. The word at the caret is broken unless told not."""
        run = self._run()
        whole = word_is_whole and self._end == position
        piece = run if whole else run.split(_end_of(_LAST_BREAK, run.text))[0]
        if piece.text.strip():
            self._waiting.append(piece)
        self._settled += self._waiting[:-MOST_PIECES]
        del self._waiting[:-MOST_PIECES]
        self._start = self._end = position

    def strike_missing(self, field: str) -> None:
        """Keep what waits only as far as the field still holds it."""
        field = plain(field)
        self._waiting = [kept for piece in self._waiting for kept in _found_in(field, piece)]

    def settle(self) -> None:
        self._settled += self._waiting
        self._waiting = []

    def settle_sentences(self) -> None:
        run = self._run()
        waiting, self._waiting = self._waiting, []
        for piece in waiting:
            finished, rest = piece.split(_end_of(_LAST_SENTENCE, piece.text))
            self._settled.append(finished)
            self._waiting += [rest] if rest.text else []
        if cut := _end_of(_LAST_SENTENCE, run.text):
            self._settled.append(run.split(cut)[0])
            self._start = self._end - len(run.text) + cut

    def clear(self, position: int) -> None:
        self._settled, self._waiting = [], []
        self._start = self._end = position

    def _run(self) -> Piece:
        """The echoed text typed since the last break, less a word that it joined in the middle."""
        at = max(0, len(self._echoed) - max(0, self._end - self._start))
        run = Piece(self._echoed[:at][-CONTEXT:], self._echoed[at:])
        if run.before[-1:].isspace() or (not run.before and self._anchored):
            return run
        return run.split(_end_of(_FIRST_SPACE, run.text) or len(run.text))[1]


def _end_of(pattern: regex.Pattern[str], text: str) -> int:
    match = pattern.search(text)
    return match.end() if match else 0


def _found_in(field: str, piece: Piece) -> list[Piece]:
    if _holds(field, piece.text):
        return [piece]
    found, start = [], 0
    for run in _RUN.finditer(piece.text):
        if not _holds(field, piece.text[start : run.end()]):
            found.append(piece.split(run.start())[0].split(start)[1])
            start = run.start() if _holds(field, run[0]) else run.end()
    found.append(piece.split(start)[1])
    return [kept for kept in found if kept.text.strip()]


def _holds(field: str, text: str) -> bool:
    """Whether `text` stands in the field with no letter or digit joined to either end."""
    text = plain(text).strip()
    at = field.find(text)
    while at >= 0 and (field[at - 1 : at].isalnum() or field[at + len(text) :][:1].isalnum()):
        at = field.find(text, at + 1)
    return at >= 0
