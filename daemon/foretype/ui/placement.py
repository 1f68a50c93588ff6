"""Where the popup goes. Back ends speak in real pixels, and Qt in scaled ones."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint, QRect, QSize, QTimer
from PySide6.QtGui import QGuiApplication

from foretype.ui import qt
from foretype_platform.events import Rect

GAP = 4  # between the line being typed and the popup
SHORTEST_LINE = 16  # some applications report a caret with no height


@dataclass(frozen=True)
class Monitor:
    """Qt scales each monitor about its own top left corner, which stays in real pixels."""

    area: QRect
    free: QRect
    """The part that panels and the board leave."""
    scale: float = 1

    def holds(self, x: int, y: int) -> bool:
        across, down = (x - self.area.x()) / self.scale, (y - self.area.y()) / self.scale
        return 0 <= across <= self.area.width() and 0 <= down <= self.area.height()

    def scaled(self, real: Rect) -> QRect:
        x, y = self.area.x(), self.area.y()
        top = math.floor((real.y - y) / self.scale)
        bottom = math.ceil((real.y + real.height - y) / self.scale)
        left = round((real.x - x) / self.scale)
        return QRect(x + left, y + top, 1, bottom - top if real.height > 1 else SHORTEST_LINE)

    def real(self, scaled: QRect) -> QRect:
        corner = self.area.topLeft()
        return QRect(corner + (scaled.topLeft() - corner) * self.scale, scaled.size() * self.scale)


def monitors() -> list[Monitor]:
    """The primary one first."""
    return [
        Monitor(screen.geometry(), screen.availableGeometry(), screen.devicePixelRatio())
        for screen in QGuiApplication.screens()
    ]


def on_monitor_change(changed: Callable[[], None]) -> None:
    """Call `changed` whenever a monitor comes, goes, changes its size or becomes the primary."""
    app = qt.application()

    def soon(_: object) -> None:
        QTimer.singleShot(0, changed)  # once Qt has finished rearranging them

    app.screenAdded.connect(lambda screen: screen.geometryChanged.connect(soon))
    for screen in app.screens():
        screen.geometryChanged.connect(soon)
    for signal in (app.screenAdded, app.screenRemoved, app.primaryScreenChanged):
        signal.connect(soon)


def find_caret(caret: Rect | None, among: Sequence[Monitor]) -> tuple[QRect, QRect] | None:
    """The caret and the room around it, in Qt's pixels. None if it is on no monitor."""
    if caret is None:
        return None
    # From the right, so that the seam between two monitors belongs to the one that starts there.
    for monitor in sorted(among, key=lambda m: (m.area.x(), m.area.y()), reverse=True):
        if monitor.holds(caret.x, caret.y + caret.height // 2):
            line = monitor.scaled(caret)
            return line, monitor.free if monitor.free.intersects(line) else monitor.area
    return None


def by_the_line(line: QRect, left: int, size: QSize, room: QRect) -> QRect:
    """Under the line, or else over it. Where it fits neither way it is cut to the larger side."""
    under = line.bottom() + 1 + GAP
    below, above = room.bottom() + 1 - under, line.top() - GAP - room.top()
    height = max(1, min(size.height(), max(below, above)))
    top = under if height <= below else line.top() - GAP - height
    return inside(QRect(left, top, size.width(), height), room)


def steady(corner: QPoint | None, size: QSize, usual: QSize, among: Sequence[Monitor]) -> QRect:
    """At the corner that the user dragged it to, or else low on the right, clear of most text.

    That place is worked out from the `usual` size, so it doesn't move as the list changes.
    """
    if corner is not None:
        for monitor in among:
            if monitor.area.contains(corner):
                return inside(QRect(corner, size), monitor.free)
    room = among[0].free
    corner = room.bottomRight() - QPoint(usual.width(), usual.height())
    return inside(QRect(corner, size), room)


def inside(window: QRect, room: QRect) -> QRect:
    size = window.size().boundedTo(room.size())
    x = max(room.left(), min(window.x(), room.right() + 1 - size.width()))
    y = max(room.top(), min(window.y(), room.bottom() + 1 - size.height()))
    return QRect(QPoint(x, y), size)
