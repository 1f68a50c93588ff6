"""A rounded window that floats over the others and never takes the focus."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QRegion, QResizeEvent
from PySide6.QtWidgets import QWidget

from foretype.ui.look import Look

RADIUS = 8
PLAIN_RADIUS = 4  # with no compositor corners can't be smoothed, and small ones hide the steps


class Floating(QWidget):
    def __init__(self, title: str, look: Look, *, composited: bool) -> None:
        flag = Qt.WindowType
        super().__init__(
            None,
            flag.ToolTip
            | flag.FramelessWindowHint
            | flag.WindowStaysOnTopHint
            | flag.WindowDoesNotAcceptFocus,
        )
        self.look = look
        self._composited = composited
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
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
