"""The board's window: a strip across the screen, worked by scanning, click or dwell."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QMargins, QPointF, QRect, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QGuiApplication, QMouseEvent, QPainter, QPaintEvent

from foretype.settings import Board
from foretype.ui import placement
from foretype.ui.board_layout import BoardLayout, Place
from foretype.ui.floating import Clickable
from foretype.ui.native import Native
from foretype.views import BoardView, CellChosen, Gesture
from foretype_platform.events import now

JITTER = 6  # a head or eye pointer may stray this far from a cell and still be on it
DEEPEST_PANEL = 0.15  # of the screen's height; a deeper margin is our own strip


class BoardWindow(Clickable):
    def __init__(
        self, post: Callable[[Gesture], None], settings: Board, native: Native | None
    ) -> None:
        super().__init__("Foretype board", post)
        self._settings = settings
        self._native = native
        self._panels = QMargins()
        self._strip = QRect()
        self.board = BoardLayout(BoardView(()), self.size())
        self._pointed: Place | None = None
        self._spent = False  # the pointer must leave a chosen cell before it can dwell there again
        self._dwell = QVariantAnimation(self)
        self._dwell.setStartValue(0.0)
        self._dwell.setEndValue(1.0)
        self._dwell.valueChanged.connect(lambda _: self._repaint_pointed())
        self._dwell.finished.connect(self._choose)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        placement.on_monitor_change(lambda: self.apply(self._settings))

    def apply(self, settings: Board) -> None:
        self._settings = settings
        if self.isVisible():
            self.present(self.board.view)

    def present(self, view: BoardView | None) -> None:
        if view is None or not QGuiApplication.screens():
            self._put_away()
            return
        self._take_strip()
        old, self.board = self.board, BoardLayout(view, self.size())
        if self._pointed and old.cell(self._pointed) != self.board.cell(self._pointed):
            self._restart_dwell()
        if replace(old.view, row=view.row, column=view.column, leaving=view.leaving) != view:
            self.update()
        for row in {old.view.row, view.row}:  # a scan step changes two rows at most
            if row is not None:
                box = self.board.row(row).toAlignedRect()
                self.update(0, box.top(), self.width(), box.height())
        if not self.isVisible():
            self.show()
            self.raise_()

    def _put_away(self) -> None:
        self._strip = QRect()
        self.hide()
        if self._native:
            self._native.release()

    def _take_strip(self) -> None:
        """Beside the desktop's own panels, so that they stay in reach."""
        monitor = placement.monitors()[0]
        area, free = monitor.area, monitor.free
        above, below = free.top() - area.top(), area.bottom() - free.bottom()
        if max(above, below) < area.height() * DEEPEST_PANEL:
            self._panels = QMargins(
                free.left() - area.left(), above, area.right() - free.right(), below
            )
        room = area.marginsRemoved(self._panels)
        height = area.height() * self._settings.height_percent // 100
        at_top = self._settings.position == "top"
        strip = QRect(
            room.x(), room.top() if at_top else room.bottom() + 1 - height, room.width(), height
        )
        if strip != self._strip:
            self._strip = strip
            self.setScreen(QGuiApplication.primaryScreen())
            self.setGeometry(strip)
            if self._native:
                self._native.reserve(monitor.real(strip), top=at_top)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.board.paint(painter, QRectF(event.rect()))
            if self._pointed:
                dwelling = self._dwell.state() == QVariantAnimation.State.Running
                progress = self._dwell.currentValue() if dwelling else 0
                self.board.paint_pointed(painter, self._pointed, progress)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._near_pointed(event.position()):
            self._point_at(self.board.place_at(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._choose()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Twice is fine for a letter, but a suggestion has become another by the second click."""
        cell = self.board.cell(self._pointed) if self._pointed else None
        if cell is None or cell.style != "suggestion":
            self.mousePressEvent(event)

    def pointer_over(self, inside: bool) -> None:
        super().pointer_over(inside)
        if not inside:
            self._point_at(None)

    def _near_pointed(self, point: QPointF) -> bool:
        if self._pointed is None:
            return False
        slack = JITTER if self._settings.dwell_ms else 0
        return self.board.box(self._pointed).adjusted(-slack, -slack, slack, slack).contains(point)

    def _point_at(self, place: Place | None) -> None:
        self._repaint_pointed()
        self._pointed, self._spent = place, False
        self._restart_dwell()
        self._repaint_pointed()

    def _restart_dwell(self) -> None:
        self._dwell.stop()
        cell = self.board.cell(self._pointed) if self._pointed else None
        if cell is None or not cell.label:
            self._pointed = None
        elif self._settings.dwell_ms and not self._spent:
            self._dwell.setDuration(self._settings.dwell_ms)
            self._dwell.start()

    def _choose(self) -> None:
        self._dwell.stop()
        self._spent = True
        if self._pointed:
            self._repaint_pointed()
            self._post(CellChosen(now(), *self._pointed))

    def _repaint_pointed(self) -> None:
        if self._pointed:
            self.update(self.board.box(self._pointed).toAlignedRect())
