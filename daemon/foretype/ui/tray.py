"""Keeps the tray icon and its menu in step with the daemon."""

import sys
from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QTimer

from foretype.settings import Settings
from foretype.ui import menu
from foretype.ui.look import Look
from foretype.views import Status

SETTLE_MS = 150  # the status changes at a pick, when the popup has more need of the time
NOT_WRITTEN_IN = frozenset({"", "foretype", "gnome-shell", "plasmashell", "explorer"})


class Icon(Protocol):
    def show(self, state: str, tip: str, items: tuple[menu.Item, ...]) -> None: ...

    def set_look(self, look: Look) -> None: ...

    def notify(self, message: str) -> None: ...

    def close(self) -> None: ...


class Tray:
    def __init__(self, act: Callable[[menu.Action], None], settings: Settings) -> None:
        self.icon = _open_icon(act)
        self._settings = settings
        self._status = Status("on")
        self._app = ""
        self._settle = QTimer()
        self._settle.setSingleShot(True)
        self._settle.setInterval(SETTLE_MS)
        self._settle.timeout.connect(self._show)
        self._show()

    def show_status(self, status: Status) -> None:
        self._status = status
        if status.app not in NOT_WRITTEN_IN:
            self._app = status.app
        self._settle.start()

    def apply(self, settings: Settings, look: Look) -> None:
        self.icon.set_look(look)
        self._settings = settings
        self._settle.start()

    def _show(self) -> None:
        items = menu.build(self._status, self._app, self._settings)
        self.icon.show(self._status.state, menu.describe(self._status), items)


def _open_icon(act: Callable[[menu.Action], None]) -> Icon:
    if sys.platform == "win32":
        from foretype.ui.tray_windows import WindowsTray

        return WindowsTray(act)
    from foretype.ui.tray_qt import QtTray

    return QtTray(act)
