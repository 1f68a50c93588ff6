"""The tray icon on Windows. pystray has its own thread, and outlives a restart of Explorer."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import io
import threading
from collections.abc import Callable
from typing import Any

import pystray
from PIL import Image
from PySide6.QtCore import QBuffer

from foretype.ui.icon import icon
from foretype.ui.look import Look
from foretype.ui.menu import Action, Item
from foretype.ui.win32 import has_menu_open

LONGEST_TIP, LONGEST_NOTICE = 127, 255  # in UTF-16 units; Windows has room for no more
WM_QUERYENDSESSION = 0x11


class WindowsTray:
    def __init__(self, act: Callable[[Action], None]) -> None:
        self._act = act
        self._state = "on"
        self._items: tuple[Item, ...] = ()
        self._icon = pystray.Icon("foretype", _picture(self._state), "Foretype")
        # pystray answers 0 to any message that it does not know, which here refuses a shutdown.
        self._icon._message_handlers[WM_QUERYENDSESSION] = lambda *_: 1
        self._lock = threading.Lock()  # pystray drops a change made while the icon is appearing
        self._thread = threading.Thread(target=self._icon.run, args=(self._appear,), daemon=True)
        self._thread.start()

    def show(self, state: str, tip: str, items: tuple[Item, ...]) -> None:
        with self._lock:
            if state != self._state:
                self._state, self._icon.icon = state, _picture(state)
            self._icon.title = _cut(tip, LONGEST_TIP)
        # Opening the menu moves the focus and so the status. A new menu would destroy the open one.
        if items != self._items and not has_menu_open(self._thread.native_id or 0):
            self._items, self._icon.menu = items, self._menu(items)

    def set_look(self, look: Look) -> None:
        """Windows draws this menu itself."""

    def notify(self, message: str) -> None:
        self._icon.notify(_cut(message, LONGEST_NOTICE), "Foretype")

    def close(self) -> None:
        self._icon.visible = False
        self._icon.stop()

    def _appear(self, _icon: object) -> None:
        with self._lock:
            self._icon.visible = True

    def _menu(self, items: tuple[Item, ...]) -> Any:
        return pystray.Menu(*map(self._entry, items))

    def _entry(self, item: Item) -> Any:
        label, action = item.label.replace("&", "&&"), item.action
        if not label:
            return pystray.Menu.SEPARATOR
        if item.children:
            return pystray.MenuItem(label, self._menu(item.children))
        if action is None:
            return pystray.MenuItem(label, None, enabled=False)
        return pystray.MenuItem(
            label,
            lambda: self._act(action),
            checked=None if item.checked is None else lambda _: bool(item.checked),
            radio=item.radio,
            default=action == "settings",
        )


def _cut(text: str, units: int) -> str:
    return text.encode("utf-16-le", "replace")[: 2 * units].decode("utf-16-le", "ignore")


def _picture(state: str) -> Any:
    png = QBuffer()
    icon(state).pixmap(64).save(png, "PNG")
    return Image.open(io.BytesIO(png.data().data()))
