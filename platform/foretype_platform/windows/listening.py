"""Keeps pynput's two low-level hooks set.

Windows removes a hook that was slow once, as after waking from sleep, and tells nobody. The sign
of it is input that neither hook heard. Touch gives that sign too, so a test event settles it.
"""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import os
import threading
from collections.abc import Callable
from ctypes import byref, c_int32, sizeof
from typing import Any

from pynput import keyboard, mouse

from foretype_platform.windows import inputs, keynames
from foretype_platform.windows.win32 import INPUT, LASTINPUTINFO, kernel32, user32

Filter = Callable[[int, Any], bool]
"""Given the message and the hook's structure, whether the event goes on."""

TEST_TAG = inputs.TAG + os.getpid()
TESTS, TEST_SECONDS = 100, 0.025
SAME_EVENT_MS = 100
"""How far Windows' time for an event may be ahead of ours."""


class Listening:
    def __init__(self, key_passes: Filter, button_passes: Filter) -> None:
        # These do no harm where a missing hook lets them by.
        key, wheel = inputs.key(keynames.UNASSIGNED, down=False), inputs.nudge()
        key.ki.dwExtraInfo = wheel.mi.dwExtraInfo = TEST_TAG
        self._hooks = (
            _Hook(mouse.Listener, button_passes, wheel),
            _Hook(keyboard.Listener, key_passes, key),
        )

    def works(self) -> bool:
        """Also waits for the hooks, as pynput says that it is ready before it has set them."""
        return all(hook.works() for hook in self._hooks)

    def check(self) -> None:
        """Raises if a hook has failed or is gone. Call it only where our test events can go."""
        for hook in self._hooks:
            if hook.failure:
                raise hook.failure
        last = LASTINPUTINFO(sizeof(LASTINPUTINFO))
        user32.GetLastInputInfo(byref(last))
        unheard_ms = min(c_int32(last.dwTime - hook.heard_at).value for hook in self._hooks)
        if unheard_ms > SAME_EVENT_MS and not self.works():
            raise OSError("a hook is gone")


class _Hook:
    def __init__(self, kind: Any, passes: Filter, test: INPUT) -> None:
        self.heard_at: int = kernel32.GetTickCount()
        self.failure: Exception | None = None
        self._passes, self._test = passes, test
        self._heard_test = threading.Event()
        self._listener = kind(win32_event_filter=self._decide)
        self._listener.start()

    def works(self) -> bool:
        self._heard_test.clear()
        for _ in range(TESTS):
            inputs.send([self._test])
            if self._heard_test.wait(TEST_SECONDS):
                return True
        return False

    def _decide(self, message: int, data: Any) -> bool:
        self.heard_at = kernel32.GetTickCount()
        if data.dwExtraInfo == TEST_TAG:
            self._heard_test.set()
            self._listener.suppress_event()
        try:
            passes = self._passes(message, data)
        except Exception as error:  # pynput would stop listening, and log what may hold a key
            self.failure, passes = error, True
        if not passes:
            self._listener.suppress_event()
        return False  # pynput is not to decode it: that would disturb dead keys
