"""The window that shows the list at the caret."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QGuiApplication, QImage, QMouseEvent, QPainter, QPaintEvent

from foretype.ui import memory, placement
from foretype.ui.floating import Card
from foretype.ui.look import Look
from foretype.ui.popup_layout import ListLayout, Style
from foretype.views import Entry, EntryClicked, Gesture, Painted, Popup
from foretype_platform.events import now

DRAG_DISTANCE = 24  # more than a shaky click moves


@dataclass
class _Press:
    """A mouse button that is down, and the row that the user saw under it."""

    version: int
    slot: int | None
    offset: QPoint
    dragging: bool = False


class PopupWindow(Card):
    def __init__(self, post: Callable[[Gesture], None], look: Look, *, composited: bool) -> None:
        super().__init__("Foretype suggestions", post, look, composited=composited)
        self._style = Style(look)
        self.list = ListLayout(Popup(0, ()), self._style, grip=False, widest=1)
        self._line: QRect | None = None
        self._corner = _remembered_corner()
        self._hovered: int | None = None
        self._press: _Press | None = None
        self._unreported = False

    def warm_up(self) -> None:
        """Load the fonts and make the window, so that the first list is as quick as the rest."""
        self.winId()
        sample = Popup(0, (Entry("F1", "Foretype", 4),))
        layout = ListLayout(sample, self._style, grip=False, widest=400)
        image = QImage(layout.size, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            layout.paint(painter, None)

    def set_look(self, look: Look) -> None:
        self.look, self._style = look, Style(look)
        if self.isVisible():
            unreported = self._unreported  # the list is no newer for being drawn again
            self.present(self.list.popup)
            self._unreported = unreported

    def present(self, popup: Popup | None) -> None:
        monitors = placement.monitors()
        if popup is None or not (popup.entries or popup.recording or popup.note) or not monitors:
            self._hovered = self._press = None
            self.hide()
            return
        found = placement.find_caret(popup.caret, monitors)
        widest = (found[1] if found else monitors[0].free).width()
        self.list = ListLayout(popup, self._style, grip=not found, widest=widest)
        if found:
            box = placement.by_the_line(found[0], self._left(found[0]), self.list.size, found[1])
        else:
            box = placement.steady(self._corner, self.list.size, self._style.usual_size, monitors)
        self.list.squeeze(box.height())
        self._line = found[0] if found else None
        self._unreported = True
        self._move_to(box)
        self.update()
        self.show()
        self.raise_()

    def _left(self, line: QRect) -> int:
        """In line with the word. The application's font isn't ours, so small drift is ignored."""
        left = line.x() - self.list.lead()
        entries = self.list.popup.entries
        same_line = self.isVisible() and self._line is not None and self._line.y() == line.y()
        in_word = bool(entries) and entries[0].typed > 0
        if same_line and in_word and abs(left - self.x()) < self._style.line * 1.5:
            return self.x()
        return left

    def _move_to(self, box: QRect) -> None:
        screen = QGuiApplication.screenAt(box.center())
        if screen is not None and screen is not self.screen():
            self.setScreen(screen)  # or Qt would scale the box as the old monitor does
        self.setGeometry(box)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint_card(painter)
            self.list.paint(painter, self._hovered)
        if self._unreported:
            self._unreported = False
            self._post(Painted(now(), self.list.popup.version))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        slot = self.list.slot_at(event.position())
        self._press = _Press(self.list.popup.version, slot, event.position().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would pick from a list that the user has had no time to read."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        press = self._press
        if press and self._line is None:
            moved = (event.position().toPoint() - press.offset).manhattanLength()
            press.dragging |= press.slot is None or moved > DRAG_DISTANCE
        if press and press.dragging:
            self._corner = event.globalPosition().toPoint() - press.offset
            self.move(self._corner)
        else:
            self._hover(self.list.slot_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, self._press = self._press, None
        forget = event.button() == Qt.MouseButton.RightButton
        if press is None or not (forget or event.button() == Qt.MouseButton.LeftButton):
            return
        if press.dragging:
            self._drop(event.globalPosition().toPoint())
        elif press.slot is not None and self.rect().contains(event.position().toPoint()):
            capital = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._post(EntryClicked(now(), press.version, press.slot, forget, capital))

    def pointer_over(self, inside: bool) -> None:
        super().pointer_over(inside)
        if not inside:
            self._hover(None)

    def _hover(self, slot: int | None) -> None:
        if slot != self._hovered:
            self._hovered = slot
            self.update()

    def _drop(self, pointer: QPoint) -> None:
        screen = QGuiApplication.screenAt(pointer) or self.screen()
        self._corner = placement.inside(self.geometry(), screen.availableGeometry()).topLeft()
        self.move(self._corner)
        memory.remember("popup", [self._corner.x(), self._corner.y()])


def _remembered_corner() -> QPoint | None:
    match memory.recall("popup"):
        case [int(x), int(y)] if abs(x) + abs(y) < 1_000_000:
            return QPoint(x, y)
    return None
