"""A Wayland client with no window. It learns the keymap and the active window, and keeps pace.

A few requests are all it needs, so it speaks the wire protocol itself: a message is an object's
id, a word of size and opcode, and arguments padded to four bytes.
"""

import os
import socket
import struct
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from foretype_platform.backend import BackendError
from foretype_platform.evdev.messages import ActiveWindow
from foretype_platform.tasks import readable

_DISPLAY = 1
_WINDOW_LIST = "zwlr_foreign_toplevel_manager_v1"
_HAS_KEYBOARD = 2
_ACTIVATED, _FULL_SCREEN = 2, 3

_Handler = Callable[[int, bytes], None]


class Compositor:
    def __init__(
        self, on_keymap: Callable[[str], None], on_window: Callable[[ActiveWindow], None]
    ) -> None:
        self.repeat_delay_ms: float = 500
        """How long a key is down before applications repeat it."""
        self._on_keymap, self._on_window = on_keymap, on_window
        self._socket = _connect()
        self._handlers: dict[int, _Handler] = {_DISPLAY: self._display_event}
        self._buffer = b""
        self._fds: list[int] = []
        self._seat = self._keyboard = 0
        self._windows: dict[int, ActiveWindow] = {}
        self._active = 0
        self._registry = self._new(self._registry_event)
        self._send(_DISPLAY, 1, self._registry)  # get_registry

    async def listen(self) -> None:
        """Raises BackendError when the compositor has gone."""
        try:
            while True:
                await readable(self._socket.fileno())
                self._receive()
        except OSError:
            raise BackendError("The Wayland compositor has closed its connection.") from None

    def when_caught_up(self, then: Callable[[], object]) -> None:
        """Call `then` once the compositor has dealt with all that waits for it now.

        One round trip may be answered ahead of the input of the same turn of its loop, so two.
        """
        self._sync(lambda: self._sync(then))

    def _sync(self, then: Callable[[], object]) -> None:
        def done(_opcode: int, _body: bytes) -> None:
            then()

        self._send(_DISPLAY, 0, self._new(done))

    def _new(self, handler: _Handler) -> int:
        free = next(i for i in range(2, len(self._handlers) + 2) if i not in self._handlers)
        self._handlers[free] = handler
        return free

    def _send(self, target: int, opcode: int, *arguments: int | str) -> None:
        body = b"".join(map(_pack, arguments))
        self._socket.sendall(struct.pack("II", target, (len(body) + 8) << 16 | opcode) + body)

    def _receive(self) -> None:
        try:
            data, fds, _, _ = socket.recv_fds(self._socket, 65536, 32)  # type: ignore[attr-defined,unused-ignore]
        except BlockingIOError:
            return
        if not data:
            raise ConnectionResetError
        self._buffer += data
        self._fds += fds
        while len(self._buffer) >= 8:
            target, word = struct.unpack_from("II", self._buffer)
            size = word >> 16
            if len(self._buffer) < size:
                return
            body, self._buffer = self._buffer[8:size], self._buffer[size:]
            if handler := self._handlers.get(target):
                handler(word & 0xFFFF, body)

    def _display_event(self, opcode: int, body: bytes) -> None:
        if opcode == 1:  # delete_id
            self._handlers.pop(_number(body), None)

    def _registry_event(self, opcode: int, body: bytes) -> None:
        if opcode != 0:  # global
            return
        name, interface, version = _number(body), _string(body[4:]), _number(body[-4:])
        if interface == "wl_seat" and not self._seat:
            self._seat = self._new(self._seat_event)
            self._send(self._registry, 0, name, interface, min(version, 4), self._seat)
        elif interface == _WINDOW_LIST:
            windows = self._new(self._window_list_event)
            self._send(self._registry, 0, name, interface, min(version, 2), windows)
            self._sync(self._tell_window)

    def _seat_event(self, opcode: int, body: bytes) -> None:
        if opcode != 0:  # capabilities
            return
        if not _number(body) & _HAS_KEYBOARD:
            if self._keyboard:
                self._send(self._keyboard, 0)  # release
            self._keyboard = 0
        elif not self._keyboard:
            self._keyboard = self._new(self._keyboard_event)
            self._send(self._seat, 1, self._keyboard)  # get_keyboard

    def _keyboard_event(self, opcode: int, body: bytes) -> None:
        if opcode == 0:  # keymap
            fd = self._fds.pop(0)
            text = os.pread(fd, _number(body[4:]), 0) if _number(body) else b""  # type: ignore[attr-defined,unused-ignore]
            os.close(fd)
            if text:
                self._on_keymap(text.rstrip(b"\0").decode())
        elif opcode == 5:  # repeat_info
            rate, delay = struct.unpack("ii", body)
            self.repeat_delay_ms = delay if rate else float("inf")

    def _window_list_event(self, opcode: int, body: bytes) -> None:
        if opcode == 0:  # toplevel
            window = ActiveWindow(_number(body))
            self._windows[window.id] = window
            self._handlers[window.id] = partial(self._window_event, window.id)

    def _window_event(self, window: int, opcode: int, body: bytes) -> None:
        if opcode == 1:  # app_id
            self._windows[window] = replace(self._windows[window], app=_string(body))
        elif opcode == 4:  # state
            states = [state for (state,) in struct.iter_unpack("I", body[4:])]
            full_screen = _FULL_SCREEN in states
            self._windows[window] = replace(self._windows[window], full_screen=full_screen)
            if _ACTIVATED in states:
                self._active = window
            elif self._active == window:
                self._active = 0
        elif opcode == 5:  # done
            self._tell_window()
        elif opcode == 6:  # closed
            del self._windows[window], self._handlers[window]
            self._active = 0 if self._active == window else self._active  # its id may come again
            self._send(window, 7)  # destroy
            self._tell_window()

    def _tell_window(self) -> None:
        self._on_window(self._windows.get(self._active, ActiveWindow()))


def _connect() -> socket.socket:
    name = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
    connection = socket.socket(socket.AF_UNIX)  # type: ignore[attr-defined,unused-ignore]
    try:
        connection.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), name)))
    except OSError as error:
        connection.close()
        raise BackendError(
            "The evdev back end takes the keyboard layout from a Wayland compositor, and none "
            f"answers at {name} ({error.strerror}). On X11, use --backend x11."
        ) from None
    connection.setblocking(False)
    return connection


def _pack(argument: int | str) -> bytes:
    if isinstance(argument, int):
        return struct.pack("I", argument)
    text = argument.encode() + b"\0"
    return struct.pack("I", len(text)) + text + bytes(-len(text) % 4)


def _number(body: bytes) -> int:
    return int(struct.unpack_from("I", body)[0])


def _string(body: bytes) -> str:
    return body[4 : 3 + _number(body)].decode(errors="replace")
