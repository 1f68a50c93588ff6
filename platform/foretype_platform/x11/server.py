"""The key process's connection to the X server. All that it hears comes in one ordered stream."""

import os
import select
import time
from collections import deque
from typing import Any

from Xlib import X, display, error
from Xlib.ext import xinput

from foretype_platform.backend import BackendError
from foretype_platform.x11 import wire
from foretype_platform.x11.wire import CORE_KEYBOARD, Controls, Modifiers, Record

XTEST_DEVICE = 0
"""Stands for XTest's own keyboard, whatever its number."""


class Server:
    def __init__(self) -> None:
        self.display = _open()
        self.root = self.display.screen().root
        self.inbox: deque[Record] = deque()
        # Windows vanish at any time, and what we asked of them no longer matters then.
        self.display.set_error_handler(lambda *_: True)
        self._xkb, self._xinput, self._xtest = (
            self._extension(name) for name in ("XKEYBOARD", "XInputExtension", "XTEST")
        )
        self._unmapped = self.root.create_window(0, 0, 1, 1, 0, 0, X.InputOnly)
        self.display.xtest_grab_control(True)  # another program's server grab must not stall us
        self._listen()

    def read(self) -> bool:
        """Send what is pending and take in what has come. True if the inbox has anything."""
        for _ in range(self.display.pending_events()):
            if record := wire.parse(self.display.next_event(), self._xkb.first_event):
                self.inbox.append(record)
        return bool(self.inbox)

    def sync(self) -> None:
        """Afterwards the inbox holds all that our requests so far have caused."""
        self.display.get_input_focus()
        self.read()

    def wait_for(self, record: Record, deadline: float) -> None:
        """Take one record out of the inbox, if it comes before the monotonic `deadline`."""
        self.display.flush()
        while not (self.read() and record in self.inbox):
            if (left := deadline - time.monotonic()) <= 0:
                return
            select.select([self.display], [], [], left)
        self.inbox.remove(record)

    @property
    def next_sequence(self) -> int:
        return int(self.display.display.request_serial)

    def is_grabbed(self) -> bool:
        """Whether another program holds the keyboard. It also does what `sync` does.

        A grab on an unmapped window always fails, and the reason for it gives the answer.
        """
        status = self._grab(self._unmapped, X.GrabModeAsync)
        self.read()
        return bool(status == X.AlreadyGrabbed)

    def freeze(self, window: Any) -> bool:
        """From now on, keys wait in the server."""
        return bool(self._grab(window, X.GrabModeSync) == X.GrabSuccess)

    def drain(self, window: Any) -> bool:
        """Take the waiting keys out of the server's queue."""
        return bool(self._grab(window, X.GrabModeAsync) == X.GrabSuccess)

    def thaw(self) -> None:
        self.display.ungrab_keyboard(X.CurrentTime)

    def resume(self) -> None:
        """Let keys play on. The caught key's release ends its grab."""
        self.display.allow_events(X.AsyncKeyboard, X.CurrentTime)

    def replay(self) -> None:
        """Give the caught press to the application, as if it had never been grabbed."""
        self.display.allow_events(X.ReplayKeyboard, X.CurrentTime)

    def fake(self, code: int, down: bool, device: int) -> None:
        """Press or release a key as `device` would."""
        first = X.KeyPress if device == XTEST_DEVICE else self._xinput.first_event + 1
        self._send(wire.FakeKey, self._xtest, kind=first + (not down), code=code, device=device)

    def keys_down(self) -> set[int]:
        bits = int.from_bytes(bytes(self.display.query_keymap()), "little")
        return {code for code in range(bits.bit_length()) if bits >> code & 1}

    def modifiers(self) -> Modifiers:
        state = self._keyboard(wire.GetState)
        return Modifiers(state.mods, state.latched, state.locked, state.group, state.locked_group)

    def lock(self, locks: int, group: int, unlatch: int = 0) -> None:
        self._keyboard(
            wire.LatchLockState,
            affect_locks=0xFF,
            locks=locks,
            lock_group=True,
            group=group,
            affect_latches=unlatch,
        )

    def controls(self) -> Controls:
        reply = self._keyboard(wire.GetControls)
        return Controls(reply.enabled, reply.repeat_delay, reply.bounce_delay)

    def switch_controls(self, mask: int, on: bool) -> None:
        if mask:
            change = wire.CHANGE_ENABLED_CONTROLS
            self._keyboard(wire.SetControls, affect=mask, enabled=mask * on, change=change)

    def _listen(self) -> None:
        self._send(wire.UseXkb, self._xkb, major=1, minor=0)
        events = wire.XKB_EVENTS
        self._keyboard(
            wire.SelectXkbEvents, affect=events, clear=0, all=events, affect_map=7, map=7
        )
        # Before 2.1, raw events stop during any grab.
        version = self._send(xinput.XIQueryVersion, self._xinput, major_version=2, minor_version=2)
        if (version.major_version, version.minor_version) < (2, 2):
            raise BackendError("This X server is too old: Foretype needs XInput 2.2.")
        self.root.xinput_select_events([(xinput.AllDevices, wire.RAW_EVENTS)])

    def _grab(self, window: Any, mode: int) -> Any:
        try:
            return window.grab_keyboard(False, X.GrabModeAsync, mode, X.CurrentTime)
        except error.BadWindow:
            return X.GrabNotViewable

    def _extension(self, name: str) -> Any:
        if extension := self.display.query_extension(name):
            return extension
        raise BackendError(f"This X server lacks the {name} extension, which Foretype needs.")

    def _keyboard(self, message: Any, **fields: int) -> Any:
        return self._send(message, self._xkb, device=CORE_KEYBOARD, **fields)

    def _send(self, message: Any, extension: Any, **fields: int) -> Any:
        return message(display=self.display.display, opcode=extension.major_opcode, **fields)


def _open() -> Any:
    try:
        return display.Display()
    except (error.DisplayError, OSError):
        name = os.environ.get("DISPLAY") or "(DISPLAY is not set)"
        raise BackendError(
            f"The X display {name} can't be opened. Start Foretype from your desktop session."
        ) from None
