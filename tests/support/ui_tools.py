"""Helpers for tests of the windows."""

import time

from PySide6.QtCore import QCoreApplication, QEvent, QPointF, Qt
from PySide6.QtGui import QEnterEvent, QMouseEvent
from PySide6.QtWidgets import QWidget


class Controls:
    """Stands in for the daemon, and keeps what it is told."""

    def __init__(self):
        self.gestures = []
        self.calls = []
        self.heard = None

    def post(self, gesture):
        self.gestures.append(gesture)

    def posted(self, kind):
        return [gesture for gesture in self.gestures if isinstance(gesture, kind)]

    def set_paused(self, paused):
        self.calls.append(("paused", paused))

    def reload_settings(self):
        self.calls.append("reload")

    def capture(self, heard):
        self.heard = heard

    def quit(self):
        self.calls.append("quit")


def until(condition, seconds=30):
    """Run Qt's loop until `condition` gives something, and return that."""
    deadline = time.monotonic() + seconds
    while True:
        QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if result := condition():
            return result
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def idle(seconds):
    """Run Qt's loop for a while, to see that something does not happen."""
    end = time.monotonic() + seconds
    until(lambda: time.monotonic() > end)


def point_at(window, point):
    """As the window system reports it. QTest keeps quiet if the pointer was last left there."""
    place, none = QPointF(point), Qt.MouseButton.NoButton
    move = QMouseEvent(
        QEvent.Type.MouseMove,
        place,
        window.mapToGlobal(place),
        none,
        none,
        Qt.KeyboardModifier.NoModifier,
    )
    for event in (QEnterEvent(place, place, place), move):
        QCoreApplication.sendEvent(window, event)


def named(window, name, kind=QWidget):
    """The one control on show that screen readers know by this name."""
    (found,) = (
        w for w in window.findChildren(kind) if w.accessibleName() == name and w.isVisible()
    )
    return found
