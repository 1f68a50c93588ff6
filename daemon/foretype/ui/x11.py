"""What the windows need from X11 and Qt doesn't offer."""

import struct
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRect, QSocketNotifier
from Xlib import X, Xatom, error
from Xlib.display import Display

_EVERY_DESKTOP = 0xFFFFFFFF


class X11:
    def __init__(self) -> None:
        self._display = Display()
        self._display.set_error_handler(lambda *_: None)  # others' windows may go at any time
        self._atom = self._display.get_atom
        self._root = self._display.screen().root
        self._screen = self._display.get_default_screen()
        self._dock: Any = None
        self._theme_changed: Callable[[], None] = lambda: None
        self._notifier = QSocketNotifier(self._display.fileno(), QSocketNotifier.Type.Read)
        self._notifier.activated.connect(lambda: self._read_events())
        # A new XSETTINGS manager announces itself to the root window.
        self._root.change_attributes(event_mask=X.StructureNotifyMask)

    def composited(self) -> bool:
        return bool(self._display.get_selection_owner(self._atom(f"_NET_WM_CM_S{self._screen}")))

    def on_theme_change(self, changed: Callable[[], None]) -> None:
        self._theme_changed = changed

    def theme_name(self) -> str:
        return self._setting(b"Net/ThemeName")

    def font_name(self) -> str:
        return self._setting(b"Gtk/FontName")

    def _setting(self, name: bytes) -> str:
        """From XSETTINGS, where most X11 desktops keep their looks."""
        manager = self._display.get_selection_owner(self._atom(f"_XSETTINGS_S{self._screen}"))
        if not manager:
            return ""
        manager.change_attributes(event_mask=X.PropertyChangeMask)
        try:
            found = manager.get_full_property(self._atom("_XSETTINGS_SETTINGS"), X.AnyPropertyType)
        except error.BadWindow:
            return ""
        return _text_in(bytes(found.value), name) if found and found.format == 8 else ""

    def reserve(self, strip: QRect, *, top: bool) -> None:
        """Keep other windows off a strip, given in real pixels.

        The board floats, to stay above full-screen windows, and window managers take no notice
        of such windows. So an empty dock beneath it asks for the room.
        """
        self.release()
        supported = self._root.get_full_property(self._atom("_NET_SUPPORTED"), Xatom.ATOM)
        if not supported or self._atom("_NET_WM_STRUT_PARTIAL") not in supported.value:
            return
        strut = [0] * 12
        if top:
            strut[2], strut[8:10] = strip.bottom() + 1, (strip.left(), strip.right())
        else:
            depth = self._root.get_geometry().height - strip.top()
            strut[3], strut[10:12] = depth, (strip.left(), strip.right())
        dock = self._root.create_window(strip.x(), strip.y(), 1, 1, 0, X.CopyFromParent)
        dock.set_wm_class("foretype", "foretype")
        for name, kind, value in (
            ("_NET_WM_WINDOW_TYPE", Xatom.ATOM, [self._atom("_NET_WM_WINDOW_TYPE_DOCK")]),
            ("_NET_WM_DESKTOP", Xatom.CARDINAL, [_EVERY_DESKTOP]),
            ("_NET_WM_STRUT_PARTIAL", Xatom.CARDINAL, strut),
            ("WM_HINTS", Xatom.WM_HINTS, [1, 0, *[0] * 7]),  # takes no input
        ):
            dock.change_property(self._atom(name), kind, 32, value)
        dock.map()
        self._dock = dock
        self._display.flush()

    def release(self) -> None:
        if self._dock is not None:
            self._dock.destroy()
            self._dock = None
            self._display.flush()

    def _read_events(self) -> None:
        try:
            kinds = {self._display.next_event().type for _ in range(self._display.pending_events())}
        except error.ConnectionClosedError:
            self._notifier.setEnabled(False)
            return
        if kinds & {X.PropertyNotify, X.ClientMessage}:
            self._theme_changed()


def connect() -> X11 | None:
    try:
        return X11()
    except (error.DisplayError, error.XauthError, error.ConnectionClosedError):
        return None


def _text_in(xsettings: bytes, name: bytes) -> str:
    """After a setting's name come padding to four bytes, a serial, a length and the text."""
    rest = xsettings.partition(name)[2][-len(name) % 4 + 4 :]
    if len(rest) < 4:
        return ""
    (length,) = struct.unpack_from(">I" if xsettings[0] else "<I", rest)
    return rest[4 : 4 + length].decode(errors="replace")
