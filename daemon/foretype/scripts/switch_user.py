"""A simulated person who copies texts with one switch, through the real Composer and board.

They take the suggestion that gets furthest, or else the nearest key for the next character. They
press in the middle of a stop's time. A mistimed press lands one stop early or late, and whatever it
chose is then put right with the board's own keys. A scan step is one stop of the highlight.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from foretype.composer.picks import CLOSING
from foretype.scanning.board import Button
from foretype.scanning.layout import HOME, Layout, Layouts
from foretype.scanning.scanner import Place
from foretype.scripts.session import Session
from foretype.settings import Settings

if TYPE_CHECKING:
    from foretype_engine import Predictor

_NAMES = {" ": "space", "\n": "Return"}
_TAKES_THE_SPACE = CLOSING + "'\n"


@dataclass(slots=True)
class Effort:
    characters: int = 0
    steps: int = 0
    presses: int = 0
    milliseconds: float = 0

    @property
    def words_a_minute(self) -> float:
        """A word is five characters."""
        return self.characters / 5 / (self.milliseconds / 60_000)


def highlighted(session: Session) -> str:
    """What scanning is on: a cell's label, `row N` counted from 1, `back` or `none`."""
    if session.popup and session.popup.highlight is not None:
        return session.popup.entries[session.popup.highlight].text
    board = session.board
    if not board or board.row is None:
        return "none"
    if board.column is None:
        return "back" if board.leaving else f"row {board.row + 1}"
    return board.rows[board.row][board.column].label


def frequency_board(documents: Iterable[str]) -> Layouts:
    """The best row-column board without prediction: the texts' commonest keys are the nearest."""
    counts: Counter[str] = Counter()
    for document in documents:
        counts.update(_NAMES.get(each, each) for each in document.lower() + "\n")
        counts["shift"] += sum(map(str.isupper, document[1:]))
    counts["BackSpace"] = counts.total() // 25
    places = sorted(((row, column) for row in range(99) for column in range(99)), key=sum)
    rows: dict[int, list[str]] = {}
    for (name, _), (row, _) in zip(counts.most_common(), places, strict=False):
        rows.setdefault(row, []).append(name)
    layout: Layout = {HOME: tuple(map(tuple, rows.values()))}
    return lambda _language: layout


def measure(
    predictor: "Predictor",
    documents: list[str],
    settings: Settings,
    *,
    mistimed: float = 0,
    predicts: bool = True,
    progress: Callable[[int], object] = lambda _characters: None,
) -> Effort:
    """Characters that the shipped board lacks are left out of the texts, for both boards."""
    switches = replace(settings.switches, select="Pad1", step="", method="automatic", scan="board")
    switches = replace(switches, order="row-column", minimum_hold_ms=0, ignore_repeats_ms=0)
    settings = replace(settings, switches=switches)
    session = Session(predictor, settings)
    pages = session.composer.access.layouts(predictor.language(documents[0]))
    keys = {cell for page in pages.values() for row in page for cell in row} | set(_NAMES)
    documents = ["".join(each for each in text if each.lower() in keys) for text in documents]
    if not predicts:
        session.composer.access.layouts = frequency_board(documents)
    user = _User(session, mistimed)
    for document in documents:
        user.copy(document + "\n")
        progress(len(document) + 1)
    return user.effort


class _User:
    def __init__(self, session: Session, mistimed: float) -> None:
        self.effort = Effort()
        self._session = session
        self._mistimed = mistimed
        self._random = random.Random(0)

    def copy(self, target: str) -> None:
        session = self._session
        session.focus("prose")
        started = session.time
        while session.text != target:
            if highlighted(session) == "none":
                self._press()
            else:
                self._go_for(self._places(target))
        self.effort.characters += len(target)
        self.effort.milliseconds += session.time - started

    def _buttons(self) -> Iterator[tuple[Place, Button]]:
        for row, buttons in enumerate(self._session.composer.access.buttons):
            yield from (((row, column), button) for column, button in enumerate(buttons))

    def _named(self, *names: str) -> list[Place]:
        """Where the first of these keys is, or else the way to its page."""
        composer = self._session.composer
        pages = composer.access.layouts(composer.suggester.language)
        homes = [page for page, rows in pages.items() if any(names[-1] in row for row in rows)]
        for name in (*names, *(f"page:{page}" for page in (*homes, HOME))):
            if places := [place for place, button in self._buttons() if button.name == name]:
                return places
        raise AssertionError("every page leads home")

    def _places(self, target: str) -> list[Place]:
        """The cells that would be right to choose now."""
        box, latched = self._session.backend.box, self._session.composer.access.latched
        if stray := latched - {"shift"}:
            return self._named(min(stray))
        if box.caret != len(box.text) or box.anchor != box.caret:
            return self._named("shift" if latched else "Right")
        text = box.text
        if self._session.composer.writer.has_just_picked and not target.startswith(text):
            text = text.removesuffix(" ")
            if not target.startswith(text) or target[len(text) :][:1].isalpha():
                return self._named("undo")
            if target[len(text)] not in _TAKES_THE_SPACE:
                return self._named("BackSpace")
        if not target.startswith(text):
            return self._named("BackSpace")
        wanted = target[len(text)]
        if text == box.text and not latched and (best := self._best_suggestion(text, target)):
            return best
        places = self._named(_NAMES.get(wanted, wanted.lower()))
        label = dict(self._buttons())[places[0]].cell.label
        return self._named("shift") if wanted.isalpha() and label == wanted.swapcase() else places

    def _best_suggestion(self, text: str, target: str) -> list[Place]:
        shown = self._session.composer.suggester.lists.current
        slots = [place for place, button in self._buttons() if button.name == "suggestion"]
        furthest, best = len(text) + 1, []
        for place, each in zip(slots, shown.suggestions if shown else (), strict=False):
            start = len(text) - each.replaces
            gap = " " if not each.replaces and text.endswith(tuple(CLOSING)) else ""
            end = start + len(gap + each.text)
            if not target.startswith(gap + each.text, start) or target[end].isalpha():
                continue
            reach = end + (target[end] == " ") - (target[end] not in " " + _TAKES_THE_SPACE)
            if reach > furthest:
                furthest, best = reach, [place]
        return best

    def _go_for(self, places: list[Place]) -> None:
        """Watch the highlight and press once."""
        board = self._session.board
        assert board and board.row is not None
        buttons = self._session.composer.access.buttons
        rows = [row for row, cells in enumerate(buttons) if any(cell.act for cell in cells)]
        if board.column is None:
            row, _ = min(places, key=lambda place: rows.index(place[0]) + place[1])
            stop = rows.index(row)
        else:
            columns = [column for column, cell in enumerate(buttons[board.row]) if cell.act]
            here = [columns.index(column) for row, column in places if row == board.row]
            stop = min(here, default=len(columns))
        if self._random.random() < self._mistimed:
            stop += self._random.choice((-1, 1)) if stop else 1
        switches = self._session.composer.settings.switches
        self._session.wait(switches.first_delay_ms + (stop + 0.5) * switches.interval_ms)
        self.effort.steps += stop + 1
        self._press()

    def _press(self) -> None:
        self._session.key("Pad1")
        self.effort.presses += 1
