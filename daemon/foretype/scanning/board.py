"""What is on the board, and what choosing each cell does."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from foretype import chords
from foretype.composer.edits import is_typable
from foretype.composer.field import Field
from foretype.composer.lists import Shown
from foretype.composer.messages import Consent, Effect, Play
from foretype.composer.writer import Writer
from foretype.scanning import layout
from foretype.views import Cell
from foretype_engine.suggestion import Suggestion
from foretype_engine.text import current_word, starts_sentence, tokens
from foretype_platform.events import FieldKind
from foretype_platform.keys import Key, parse_key

# On the tuning messages, 4 cost 1.6% more scan steps and 8 saved only 0.3%.
LIKELY_LETTERS = 6
PHRASES_A_ROW = 3


@dataclass(frozen=True, slots=True, repr=False)
class Button:
    """`name` is the layout's word for it. A gap has no `act`."""

    name: str
    cell: Cell
    act: Callable[[Writer, float], None] | None = None


Buttons = tuple[tuple[Button, ...], ...]


class Board:
    def __init__(self, emit: Callable[[Effect], None], rest: Callable[[], None]) -> None:
        self.page = layout.HOME
        self.is_scanned = False
        """Whether the cell now being chosen was reached by scanning, and not by pointing."""
        self._emit = emit
        self._rest = rest
        self.latched: set[str] = set()
        self._capital = False

    def buttons(
        self, pages: layout.Layout, field: Field, shown: Shown | None, letters: tuple[str, ...]
    ) -> Buttons:
        self._capital = ("shift" in self.latched) != (
            "caps" in self.latched or _starts_sentence(field)
        )
        rows: list[tuple[Button, ...]] = []
        for row in pages.get(self.page, pages[layout.HOME]):
            if row == ("suggestions",):
                rows.append(self._suggestions(shown, field.settings.suggestions.count))
            elif row == ("likely",):
                likely = [self._button(letter, field) for letter in letters[:LIKELY_LETTERS]]
                rows.append(_padded(likely, LIKELY_LETTERS, Cell("")))
            elif row == ("phrases",):
                rows += self._phrases(field)
            else:
                rows.append(tuple(self._button(name, field) for name in row))
        return tuple(rows)

    def _suggestions(self, shown: Shown | None, count: int) -> tuple[Button, ...]:
        buttons = [
            Button("suggestion", Cell(each.text, "suggestion"), partial(self._pick, shown, slot))
            for slot, each in enumerate(shown.suggestions if shown else ())
        ]
        return _padded(buttons, count, Cell("", "suggestion"))

    def _phrases(self, field: Field) -> list[tuple[Button, ...]]:
        buttons = [
            Button("phrase", Cell(phrase, "suggestion"), partial(self._phrase, phrase))
            for phrase in field.settings.board.phrases
            if is_typable(phrase, multiline=field.kind == FieldKind.PROSE)
        ]
        return [
            _padded(buttons[at : at + PHRASES_A_ROW], PHRASES_A_ROW, Cell("", "suggestion"))
            for at in range(0, len(buttons), PHRASES_A_ROW)
        ]

    def _button(self, name: str, field: Field) -> Button:
        if name == "allow" and not field.wants_consent:
            return Button(name, Cell("", "action"))
        if name in layout.COMMANDS:
            cell = Cell(layout.COMMANDS[name], "action")
            return Button(name, cell, partial(self._command, name))
        if name in layout.LATCHES:
            cell = Cell(layout.LATCHES[name], "action", latched=name in self.latched)
            return Button(name, cell, partial(self._latch, name))
        if name.startswith("page:"):
            cell = Cell(layout.PAGE_LABELS.get(name[5:], name[5:]), "action")
            return Button(name, cell, partial(self._turn, name[5:]))
        if len(name) == 1:
            return Button(name, Cell(self._cased(name)), partial(self._key, name))
        cell = Cell(layout.KEY_LABELS.get(name, name), "action")
        return Button(name, cell, partial(self._key, name))

    def _cased(self, text: str) -> str:
        return text.upper() if self._capital and len(text.upper()) == 1 else text

    def _key(self, name: str, writer: Writer, time: float) -> None:
        key = parse_key(name)
        held = key.modifiers | {layout.LATCHES[latch] for latch in self.latched - {"caps"}}
        if key.text and held <= {"Shift"}:
            writer.send(Key(key.name, self._cased(key.text)), time, scanned=self.is_scanned)
        else:
            writer.send(parse_key(chords.chord("+".join([*held, key.name]))), time)
        self.latched &= {"caps"}

    def _pick(self, shown: Shown | None, slot: int, writer: Writer, time: float) -> None:
        writer.choose(shown, slot, time, capital="shift" in self.latched)
        self.latched &= {"caps"}

    def _phrase(self, phrase: str, writer: Writer, time: float) -> None:
        gap = " " if current_word(writer.field.tracker.text) else ""
        writer.insert(Suggestion(gap + phrase, 0), time)
        self.page = layout.HOME

    def _latch(self, name: str, _writer: Writer, _time: float) -> None:
        self.latched ^= {name}

    def _turn(self, page: str, _writer: Writer, _time: float) -> None:
        self.page = page

    def _command(self, name: str, writer: Writer, time: float) -> None:
        if name == "delete-word":
            writer.delete_word(time)
        elif name == "undo":
            # In a terminal, Ctrl+Z would stop the running program.
            if not writer.undo(time) and writer.field.kind != FieldKind.UNKNOWN:
                writer.send(parse_key("Ctrl+z"), time)
        elif name == "help":
            self._emit(Play("help"))
        elif name == "allow":
            self._emit(Consent(writer.field.app, given=True))
        else:
            self._rest()


def _padded(buttons: list[Button], length: int, gap: Cell) -> tuple[Button, ...]:
    return (*buttons, *[Button("", gap)] * (length - len(buttons)))


def _starts_sentence(field: Field) -> bool:
    text = field.tracker.text
    if field.kind != FieldKind.PROSE or not field.suggests or not field.tracker.anchored:
        return False
    return (not text or text[-1].isspace()) and starts_sentence(tokens(text[-100:]))
