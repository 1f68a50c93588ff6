"""A thread with a message loop, for Windows' word that the focus or the text changed, and pads."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import threading
from collections.abc import Callable
from ctypes import byref
from ctypes.wintypes import MSG

from foretype_platform.events import Switched
from foretype_platform.windows import focus
from foretype_platform.windows.pads import Pads
from foretype_platform.windows.win32 import WinEventProc, user32

FOREGROUND, MOVE_ENDED, DESKTOP_SWITCH, FOCUS = 0x3, 0xB, 0x20, 0x8005
VALUE_CHANGED, SELECTION_CHANGED = 0x800E, 0x8014
ANYWHERE = (FOREGROUND, MOVE_ENDED, DESKTOP_SWITCH, FOCUS)
WM_QUIT = 0x12


class Watcher:
    def __init__(self, changed: Callable[[], None], switched: Callable[[Switched], None]) -> None:
        self._changed, self._switched = changed, switched
        self._has_queue = threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Its hooks and its window end with the thread."""
        self._has_queue.wait()
        user32.PostThreadMessageW(self._thread.native_id, WM_QUIT, 0, 0)

    def _work(self) -> None:
        pads, message = Pads(self._switched), MSG()
        self._has_queue.set()
        callback = WinEventProc(self._heard)
        for event in (*ANYWHERE, VALUE_CHANGED, SELECTION_CHANGED):
            user32.SetWinEventHook(event, event, None, callback, 0, 0, 0)
        while user32.GetMessageW(byref(message), None, 0, 0) > 0:
            pads.hear(message)
            user32.DispatchMessageW(byref(message))

    def _heard(self, _hook: int, event: int, window: int, *_: int) -> None:
        if event in ANYWHERE or window == focus.window():
            self._changed()
