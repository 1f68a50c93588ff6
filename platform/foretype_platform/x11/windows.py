"""Which window has the keyboard, whose it is, and whether the pointer is on one of ours."""

from typing import Any

from Xlib import X, error

from foretype_platform.events import Rect
from foretype_platform.x11.messages import ActiveWindow
from foretype_platform.x11.server import Server

_DEPTH = 32
_EVENTS = X.FocusChangeMask | X.PropertyChangeMask | X.StructureNotifyMask


class Windows:
    def __init__(self, server: Server, daemon_pid: int) -> None:
        self._display, self._root = server.display, server.root
        self._daemon_pid = daemon_pid
        self._watched: set[Any] = set()
        self.focus = self._root
        """The window that keys go to, which may be a child of the application's."""
        self._root.change_attributes(event_mask=X.FocusChangeMask)

    def describes(self, atom: int) -> bool:
        return atom in map(self._display.get_atom, ("_NET_WM_STATE", "_NET_WM_PID", "WM_CLASS"))

    def look(self) -> ActiveWindow:
        """Follow the focus. It is asked for again once watched, so that no move is missed."""
        while True:
            self.focus = self._focused()
            try:
                top = self._application_window(self.focus)
                self._watch({self.focus, top} - {self._root})
                window = self._describe(top)
            except error.XError:  # it has gone
                window = ActiveWindow(self.focus.id)
            if self._focused() == self.focus:
                return window

    def is_pointer_on_ours(self) -> bool:
        """On the popup, a notice or the board. The settings window is an application like any."""
        window = self._root
        try:
            while window := window.query_pointer().child:
                if self._daemon_pid in self._numbers(window, "_NET_WM_PID"):
                    dock = self._has(window, "_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_DOCK")
                    return dock or bool(window.get_attributes().override_redirect)
        except error.XError:
            pass
        return False

    def _focused(self) -> Any:
        focus = self._display.get_input_focus().focus
        return self._root if isinstance(focus, int) else focus  # none, or wherever the pointer is

    def _watch(self, windows: set[Any]) -> None:
        for window in self._watched - windows:
            window.change_attributes(event_mask=0)
        for window in windows - self._watched:
            window.change_attributes(event_mask=_EVENTS)
        self._watched = windows

    def _application_window(self, focus: Any) -> Any:
        """The outermost window that names its program, since toolkits name inner ones too."""
        found = window = focus
        for _ in range(_DEPTH):
            if window == self._root:
                break
            if self._numbers(window, "WM_STATE"):  # the window manager's mark
                return window
            if self._name(window):
                found = window
            window = window.query_tree().parent
        return found

    def _describe(self, window: Any) -> ActiveWindow:
        size, corner = window.get_geometry(), self._root.translate_coords(window, 0, 0)
        left, right, top, bottom = [*self._numbers(window, "_GTK_FRAME_EXTENTS"), 0, 0, 0, 0][:4]
        return ActiveWindow(
            window.id,
            self._name(window),
            next(iter(self._numbers(window, "_NET_WM_PID")), 0),
            self._has(window, "_NET_WM_STATE", "_NET_WM_STATE_FULLSCREEN"),
            size.width,
            Rect(
                corner.x + left,
                corner.y + top,
                size.width - left - right,
                size.height - top - bottom,
            ),
        )

    def _name(self, window: Any) -> str:
        """From the window's class: `Mousepad` and `org.xfce.mousepad` are both `mousepad`."""
        value = self._property(window, "WM_CLASS")
        name = value.rstrip(b"\0").rpartition(b"\0")[2] if isinstance(value, bytes) else b""
        parts = name.decode("latin-1").lower().split(".")
        return parts[-1] if len(parts) > 2 else parts[0]

    def _has(self, window: Any, name: str, atom: str) -> bool:
        return self._display.get_atom(atom) in self._numbers(window, name)

    def _numbers(self, window: Any, name: str) -> list[int]:
        return list(self._property(window, name) or [])

    def _property(self, window: Any, name: str) -> Any:
        found = window.get_property(self._display.get_atom(name), X.AnyPropertyType, 0, 64)
        return found and found.value
