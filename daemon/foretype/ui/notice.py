"""A message in a corner of the screen. It needs no tray and no notification service."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QPaintEvent

from foretype.ui import placement
from foretype.ui.floating import Card
from foretype.ui.icon import icon
from foretype.ui.look import Look
from foretype.views import Gesture

SHORTEST_MS, MS_A_CHARACTER = 8000, 80  # many of our users read slowly
MOST_MESSAGES, LONGEST_MESSAGE = 3, 600
_WRAPPED = Qt.TextFlag.TextWordWrap.value


class NoticeWindow(Card):
    def __init__(self, post: Callable[[Gesture], None], look: Look, *, composited: bool) -> None:
        super().__init__("Foretype notice", post, look, composited=composited)
        self.messages: list[str] = []
        self._text_box = QRect()
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._dismiss)

    def present(self, message: str, look: Look) -> None:
        self.look = look
        message = message[:LONGEST_MESSAGE]
        self.messages = [*(m for m in self.messages if m != message), message][-MOST_MESSAGES:]
        metrics = QFontMetrics(look.font())
        line, room = metrics.height(), placement.monitors()[0].free
        self._text_box = metrics.boundingRect(
            QRect(line * 4, line, line * 22, 0), _WRAPPED, self._text()
        )
        size = QSize(self._text_box.right() + line, max(self._text_box.bottom() + line, line * 4))
        corner = room.topRight() + QPoint(-size.width() - line, line)
        self.setGeometry(placement.inside(QRect(corner, size), room))
        self.setAccessibleDescription(message)
        self.update()
        self.show()
        self.raise_()
        self._timer.start(max(SHORTEST_MS, MS_A_CHARACTER * len(self._text())))

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self._text_box.top()
        with QPainter(self) as painter:
            self.paint_card(painter)
            icon().paint(painter, QRect(line, line, 2 * line, 2 * line))
            painter.setFont(self.look.font())
            painter.setPen(self.look.colours.text)
            painter.drawText(self._text_box, _WRAPPED, self._text())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dismiss()

    def _text(self) -> str:
        return "\n\n".join(self.messages)

    def _dismiss(self) -> None:
        self.messages = []
        self._timer.stop()
        self.hide()
