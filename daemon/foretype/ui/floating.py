"""Windows that float over the others and never take the focus."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QEnterEvent,
    QHideEvent,
    QPainter,
    QPainterPath,
    QPen,
    QRegion,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from foretype.ui.look import Look
from foretype.views import Gesture, PointerOver
from foretype_platform.events import now

FLOATING = (
    Qt.WindowType.ToolTip
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowDoesNotAcceptFocus
)
RADIUS = 8
PLAIN_RADIUS = 4  # with no compositor corners can't be smoothed, and small ones hide the steps


class Clickable(QWidget):
    """Says when the pointer is over it, as some back ends can't see where clicks land."""

    def __init__(self, title: str, post: Callable[[Gesture], None]) -> None:
        super().__init__(None, FLOATING)
        self._post = post
        self._under_pointer = False
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMouseTracking(True)

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointer_over(True)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer_over(False)

    def hideEvent(self, event: QHideEvent) -> None:
        self.pointer_over(False)

    def pointer_over(self, inside: bool) -> None:
        if inside != self._under_pointer:
            self._under_pointer = inside
            self._post(PointerOver(now(), inside))


class Card(Clickable):
    """With rounded corners, in the theme's colours."""

    def __init__(
        self, title: str, post: Callable[[Gesture], None], look: Look, *, composited: bool
    ) -> None:
        super().__init__(title, post)
        self.look = look
        self._composited = composited
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground, composited)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._composited:
            outline = QPainterPath()
            outline.addRoundedRect(QRectF(self.rect()), PLAIN_RADIUS, PLAIN_RADIUS)
            self.setMask(QRegion(outline.toFillPolygon().toPolygon()))

    def paint_card(self, painter: QPainter) -> None:
        colours = self.look.colours
        width = 2 if self.look.scheme == "high-contrast" else 1
        radius = RADIUS if self._composited else PLAIN_RADIUS
        if not self._composited:
            painter.fillRect(self.rect(), QColor(colours.border))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        card = QRectF(self.rect()).adjusted(width / 2, width / 2, -width / 2, -width / 2)
        rounded(painter, card, radius, colours.paper, colours.border, width)


def rounded(
    painter: QPainter, box: QRectF, radius: float, fill: str, edge: str = "", width: float = 1
) -> None:
    painter.setPen(QPen(QColor(edge), width) if edge else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(box, radius, radius)
