"""Looks at the focused field on a thread of its own, and only when something has happened."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import threading
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property

from foretype_platform.events import FieldKind, now
from foretype_platform.windows import automation, classic, focus, rights
from foretype_platform.windows.reading import PASSWORD, Reading, password

LOOKS_AFTER_MS = (0, 4, 10, 25, 60, 150, 400)
"""The hook hears a key before the program does, and not every program says when it has drawn it.
The first look does not wait, as Windows' timers round up to a tick of 15.6 ms."""
SIGN_IN_APPS = ("lockapp", "logonui", "consent", "credentialuibroker")
CONSOLES = ("ConsoleWindowClass", "CASCADIA_HOSTING_WINDOW_CLASS", "PuTTY", "mintty")
MASKS = "•●∙⚫"
SECRETS_KEPT = 256


@dataclass(frozen=True, slots=True, repr=False)
class Look:
    time: float
    window: int
    app: str
    full_screen: bool
    reading: Reading


class Fields:
    def __init__(self, found: Callable[[Look], None]) -> None:
        self._found = found
        self._changed = threading.Condition()
        self._due: list[float] = []
        self._closed = False
        self._secrets: deque[tuple[int, Hashable]] = deque(maxlen=SECRETS_KEPT)
        threading.Thread(target=self._work, daemon=True).start()

    def look_soon(self) -> None:
        """Callable from any thread."""
        with self._changed:
            self._due = self._due[:1] + [now() + delay for delay in LOOKS_AFTER_MS]
            self._due.sort()
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    @cached_property
    def _automation(self) -> automation.Automation | None:
        try:
            return automation.connect()
        except Exception:  # `doctor` reports it, and such fields are unknown
            return None

    def _work(self) -> None:
        focus.use_real_pixels()
        while self._wait():
            time, window = now(), focus.window()
            app = focus.app_of(window)
            reading = self._remembering_secrets(window, self._read(window, app))
            self._found(Look(time, window, app, focus.is_full_screen(window), reading))

    def _wait(self) -> bool:
        with self._changed:
            while not self._closed:
                if self._due and self._due[0] <= now():
                    self._due = [time for time in self._due if time > now()]
                    return True
                self._changed.wait((self._due[0] - now()) / 1000 if self._due else None)
        return False

    def _read(self, window: int, app: str) -> Reading:
        if not window or app in SIGN_IN_APPS:
            return Reading(
                FieldKind.SECRET, reason="the screen is locked, or nothing has the focus"
            )
        if rights.is_above_us(window):
            return Reading(FieldKind.SECRET, reason="this program runs as administrator")
        reading = Reading()
        try:
            if classic.is_edit(window):
                return classic.read(window)
            if focus.class_of(window) not in CONSOLES and self._automation:
                reading = self._automation.read()
        except Exception:  # another program's fault, of any kind, only makes its field unknown
            if any(known == window for known, _ in self._secrets):
                return Reading(FieldKind.SECRET, reason="this may be the window's password field")
        return replace(reading, caret=reading.caret or focus.caret())

    def _remembering_secrets(self, window: int, reading: Reading) -> Reading:
        """A password field stays one after "show password", and masked text makes one."""
        identity = (window, reading.field)
        text = (reading.before or "") + reading.after
        masked = reading.kind is FieldKind.LINE and text and not text.strip(MASKS)
        if identity not in self._secrets and (masked or reading.reason == PASSWORD):
            self._secrets.append(identity)
        return password(reading.field) if identity in self._secrets else reading
