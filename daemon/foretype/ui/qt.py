"""Starts Qt on whatever display there is, and runs its loop."""

import os
import signal
import socket
import sys

from PySide6.QtCore import QLoggingCategory, QSocketNotifier
from PySide6.QtWidgets import QApplication

from foretype.ui.icon import icon

# Qt grumbles where there is no portal, and whenever a closed window is asked about.
QUIET = "qt.qpa.services=false\nqt.accessibility.atspi=false"


def application() -> QApplication:
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    QLoggingCategory.setFilterRules(QUIET)
    # Fusion is the same on every system, under the dialogs' style sheet.
    app = QApplication(["foretype", "-platform", _platforms(), "-style", "fusion", *_theme()])
    app.setApplicationName("foretype")
    app.setDesktopFileName("foretype")
    app.setWindowIcon(icon())
    app.setQuitOnLastWindowClosed(False)
    return app


def can_float() -> bool:
    """Whether a window can be put at the caret, without the focus. Wayland's own can't."""
    return QApplication.platformName() in ("xcb", "windows") or _offscreen_on_purpose()


def has_display() -> bool:
    return QApplication.platformName() != "offscreen" or _offscreen_on_purpose()


def run_loop(app: QApplication) -> None:
    """Python handles signals only while it runs, so each signal has to wake Qt's loop."""
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: reader.recv(64))
        before = signal.set_wakeup_fd(writer.fileno())
        try:
            app.exec()
        finally:
            signal.set_wakeup_fd(before)
            notifier.setEnabled(False)


def interrupt_quits(app: QApplication) -> None:
    signal.signal(signal.SIGINT, lambda *_: app.exit(0))


def _offscreen_on_purpose() -> bool:
    return os.environ.get("QT_QPA_PLATFORM") == "offscreen"


def _theme() -> list[str]:
    """Under GNOME and its kin, Qt would load GTK and with it OpenGL's drivers: 70 MB more."""
    if sys.platform != "linux":
        return []
    kde = "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", "")
    return ["-platformtheme", "kde" if kde else "generic"]


def _platforms() -> str:
    """Qt takes the first that works, and aborts if none does."""
    if _offscreen_on_purpose():
        return "offscreen"
    if sys.platform == "win32":
        return "windows"
    displays = (("xcb", "DISPLAY"), ("wayland", "WAYLAND_DISPLAY"))
    return ";".join([*(name for name, needs in displays if os.environ.get(needs)), "offscreen"])
