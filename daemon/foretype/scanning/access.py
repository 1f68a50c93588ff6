"""Joins the switches, the scanner and the board, or the list where only that is scanned."""

from collections.abc import Callable
from itertools import zip_longest

from foretype.composer.field import Field
from foretype.composer.lists import Shown
from foretype.composer.messages import Effect, Play, Speak
from foretype.composer.suggester import Suggester
from foretype.composer.writer import Writer
from foretype.scanning.board import Board, Button, Buttons
from foretype.scanning.layout import Layouts
from foretype.scanning.scanner import Place, Scanner, Stop
from foretype.settings import Settings
from foretype.views import BoardView, Cell, CellChosen
from foretype_platform.events import FieldKind, Switched


class Access:
    def __init__(self, settings: Settings, layouts: Layouts, emit: Callable[[Effect], None]):
        self.layouts = layouts
        self.buttons: Buttons = ()
        self._emit = emit
        self._board = Board(emit, lambda: self._scanner.rest())
        self._announced: Stop | None = None
        self._shown: Shown | None = None
        self._settings = settings
        self._scanner = self._new_scanner()

    @property
    def scans(self) -> bool:
        """Whether switches work the whole board."""
        return bool(self.switches) and self._settings.switches.scan == "board"

    @property
    def is_shown(self) -> bool:
        return self.scans or self._settings.board.show

    @property
    def switches(self) -> frozenset[str]:
        select, step = self._settings.switches.select, self._settings.switches.step
        return frozenset({select, step} - {""}) if select else frozenset()

    @property
    def latched(self) -> set[str]:
        return self._board.latched

    @property
    def deadline(self) -> float | None:
        return self._scanner.deadline if self.switches else None

    @property
    def list_highlight(self) -> int | None:
        stop = self._stop
        return stop.column if stop and not self.is_shown else None

    @property
    def _stop(self) -> Stop | None:
        return self._scanner.stop if self.switches else None

    def configure(self, settings: Settings) -> None:
        old, self._settings = self._settings, settings
        if (old.switches, old.board) != (settings.switches, settings.board):
            self._scanner, self.buttons = self._new_scanner(), ()

    def handle(self, event: Switched | CellChosen, writer: Writer) -> None:
        if isinstance(event, CellChosen):
            self._choose((event.row, event.column), writer, event.time, scanned=False)
        elif self.switches:
            self._choose(
                self._scanner.switch(event.name, event.time, down=event.down), writer, event.time
            )

    def tick(self, time: float, writer: Writer) -> None:
        if self.switches:
            self._choose(self._scanner.tick(time), writer, time)

    def update(self, field: Field, suggester: Suggester, time: float) -> None:
        if not self.is_shown and not self.switches:
            self.buttons = ()
            return
        tracker = field.tracker
        is_unechoed = not tracker.confirmed and not tracker.is_overdue(time)
        is_unanswered = suggester.deadline is not None and time < suggester.deadline
        # The next list is a moment away. Until then, don't move the rows about.
        if self.buttons and field.suggests and (is_unanswered or is_unechoed):
            return
        self._fill(field, suggester, time)
        self._announce(field)

    def view(self) -> BoardView | None:
        if not self.is_shown:
            return None
        rows = tuple(tuple(button.cell for button in row) for row in self.buttons)
        if stop := self._stop:
            return BoardView(rows, stop.row, stop.column, stop.leaving)
        return BoardView(rows, note="Press your switch to go on" if self.scans else "")

    def _new_scanner(self) -> Scanner:
        switches = self._settings.switches
        return Scanner(switches, linear=switches.order == "linear" or switches.scan == "list")

    def _fill(self, field: Field, suggester: Suggester, time: float) -> None:
        shown, before = suggester.lists.current, self.buttons
        if self.is_shown:
            answer = suggester.answer if field.tracker.confirmed else None
            pages = self.layouts(suggester.language)
            self.buttons = self._board.buttons(
                pages, field, shown, answer.letters if answer else ()
            )
        else:
            self.buttons = (_list_buttons(shown),)
        pairs = zip_longest(_cells(before), _cells(self.buttons))
        changed = {row for row, (old, new) in enumerate(pairs) if old != new}
        if not changed and shown is self._shown:
            return
        self._shown, self._announced = shown, None
        scanned = (
            self.buttons if self.scans or not self.is_shown else _suggestions_only(self.buttons)
        )
        rows = [
            tuple((row, column) for column, button in enumerate(buttons) if button.act)
            for row, buttons in enumerate(scanned)
        ]
        grid = tuple(filter(None, rows))
        if self.scans:
            self._scanner.replace(grid, changed, time)
        else:
            self._scanner.start(grid, time)

    def _choose(
        self, place: Place | None, writer: Writer, time: float, *, scanned: bool = True
    ) -> None:
        if not place or place[0] >= len(self.buttons) or place[1] >= len(self.buttons[place[0]]):
            return
        if act := self.buttons[place[0]][place[1]].act:
            self._board.is_scanned = scanned
            act(writer, time)

    def _announce(self, field: Field) -> None:
        stop, mode = self._stop, self._settings.speech.highlight
        is_new, self._announced = stop != self._announced, stop
        if not stop or not is_new or mode == "off":
            return
        row = [button for button in self.buttons[stop.row] if button.act]
        button = row[0] if stop.column is None else self.buttons[stop.row][stop.column]
        # Suggestions and likely letters come from the text, and an unknown field keeps it quiet.
        is_private = field.kind == FieldKind.UNKNOWN and field.suggests
        if mode == "tick" or is_private:
            self._emit(Play("tick"))
        else:
            self._emit(Speak("back" if stop.leaving else button.cell.label))


def _cells(buttons: Buttons) -> list[list[Cell]]:
    return [[button.cell for button in row] for row in buttons]


def _suggestions_only(buttons: Buttons) -> Buttons:
    return tuple(row if row[0].name == "suggestion" else () for row in buttons)


def _list_buttons(shown: Shown | None) -> tuple[Button, ...]:
    def button(slot: int, label: str) -> Button:
        def pick(writer: Writer, time: float) -> None:
            writer.choose(shown, slot, time, capital=False)

        return Button("suggestion", Cell(label, "suggestion"), pick)

    if shown and shown.is_offer:
        return (button(0, "Suggest here"),)
    return tuple(
        button(slot, each.text) for slot, each in enumerate(shown.suggestions if shown else ())
    )
