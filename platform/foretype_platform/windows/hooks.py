"""The key process: pynput's low-level hooks in front of the gate.

Its argument is the daemon's process id, whose windows' clicks are not reported.
"""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import os
import select
import threading
from collections.abc import Callable
from typing import Any

from pynput import keyboard, mouse

from foretype_platform.events import Dropped, Reply, now
from foretype_platform.gate import Gate, Stroke
from foretype_platform.link.child import HANG_SECONDS, Daemon, serve
from foretype_platform.windows import decoder, focus, inputs, keynames
from foretype_platform.windows.messages import CheckHook, HookWorks, Target
from foretype_platform.windows.sender import Sender
from foretype_platform.windows.win32 import INPUT, kernel32, user32

KEY_DOWNS = (0x100, 0x104)
LLKHF_EXTENDED = 0x01
HIGH_PRIORITY_CLASS = 0x80
# A mouse message: X11's number for its button, and whether it went down.
BUTTONS = {
    0x201: (1, True),
    0x202: (1, False),
    0x204: (3, True),
    0x205: (3, False),
    0x207: (2, True),
    0x208: (2, False),
    0x20B: (7, True),  # the side buttons: mouseData adds 1 or 2
    0x20C: (7, False),
}
PROBES, PROBE_SECONDS = 40, 0.025


class Hooks:
    """Each hook has a thread, as have the daemon's messages and the clock. They share one lock."""

    def __init__(self, daemon: Daemon, daemons_id: int) -> None:
        self._daemon, self._daemons_id = daemon, daemons_id
        self._lock = threading.Condition()
        self._sender = Sender(lambda: daemon.send(Dropped(now())))
        self._gate: Gate[INPUT] = Gate(self._sender, daemon.send)
        self._decoder = decoder.Decoder()
        self._modifiers: set[int] = set()
        self._heard_ours = threading.Event()

    def run(self) -> None:
        _listen(mouse.Listener, self._button_passes)
        _listen(keyboard.Listener, self._key_passes)
        self._is_hooked()  # pynput says that it is ready before it has set the hook
        threading.Thread(target=self._keep_time, daemon=True).start()
        self._daemon.ready()
        try:
            while True:
                select.select([self._daemon], [], [])
                for message in self._daemon.receive():
                    self._obey(message)
        finally:
            with self._lock:
                self._gate.tick(self._gate.deadline or 0)
            self._sender.finish()

    def _keep_time(self) -> None:
        with self._lock:
            while True:
                deadline = self._gate.deadline
                self._lock.wait(None if deadline is None else (deadline - now()) / 1000)
                self._gate.tick(now())

    def _obey(self, message: object) -> None:
        match message:
            case Reply():
                with self._lock:
                    self._gate.reply(message, now())
                    self._lock.notify()
            case Target(window):
                self._sender.target = window
            case CheckHook():
                if not self._is_hooked():
                    raise OSError("the hook is gone")
                self._daemon.send(HookWorks())

    def _is_hooked(self) -> bool:
        self._heard_ours.clear()
        for _ in range(PROBES):
            inputs.send([inputs.key(keynames.UNASSIGNED, down=False)])
            if self._heard_ours.wait(PROBE_SECONDS):
                return True
        return False

    def _key_passes(self, message: int, data: Any) -> bool:
        if data.dwExtraInfo == inputs.TAG:
            self._sender.progress = now()
            self._heard_ours.set()
            return True
        code, scan, down = data.vkCode, data.scanCode, message in KEY_DOWNS
        raw = inputs.key(code, down, scan, bool(data.flags & LLKHF_EXTENDED))
        identity = (code, scan) if code == keynames.PACKET else code
        with self._lock:
            self._follow_modifiers(code, down)
            if not down:
                return self._passes(Stroke(raw, identity, "", down))
            layout = decoder.layout_of(self._follow_focus())
            key = self._decoder.decode(code, scan, self._modifiers, layout)
            name = decoder.switch_name(code, scan, layout)
            passes = self._passes(Stroke(raw, identity, name, down, key))
            if not passes and key and key.modifiers & {"Alt", "Super"}:
                for record in inputs.mask():
                    self._sender.forward(record)
            return passes

    def _button_passes(self, message: int, data: Any) -> bool:
        if message not in BUTTONS or data.dwExtraInfo == inputs.TAG:
            return True
        number, down = BUTTONS[message]
        if number == 7:
            number += data.mouseData >> 16
        if number not in inputs.BUTTONS:
            return True
        ours = focus.process_of(user32.WindowFromPoint(data.pt)) == self._daemons_id
        name, raw = f"Button{number}", inputs.button(number, down)
        with self._lock:
            return self._passes(Stroke(raw, name, name, down, button=0 if ours else number))

    def _passes(self, stroke: Stroke[INPUT]) -> bool:
        time = now()
        if self._sender.busy and time - self._sender.progress > HANG_SECONDS * 1000:
            os._exit(1)  # or every key would queue behind a batch that never ends
        passes = self._gate.offer(stroke, time)
        if self._gate.deadline is not None:
            self._lock.notify()
        if passes and self._sender.busy:
            self._sender.forward(stroke.raw)
            return False
        return passes

    def _follow_modifiers(self, code: int, down: bool) -> None:
        """Ask Windows whenever it has had every key, so that a release we missed is made good."""
        if not (self._gate.holding or self._sender.busy):
            self._modifiers = decoder.modifier_keys_down()
        if code in keynames.MODIFIER_KEYS:
            (self._modifiers.add if down else self._modifiers.discard)(code)

    def _follow_focus(self) -> int:
        window = focus.window()
        if window != self._sender.target:
            self._daemon.send(Target(window))
        return window


def _listen(kind: Any, passes: Callable[[int, Any], bool]) -> None:
    def decide(message: int, data: Any) -> bool:
        if not passes(message, data):
            listener.suppress_event()
        return False  # pynput is not to decode it: that would disturb dead keys

    listener = kind(win32_event_filter=decide)
    listener.start()
    listener.wait()


def main(daemon: Daemon) -> None:
    kernel32.SetPriorityClass(kernel32.GetCurrentProcess(), HIGH_PRIORITY_CLASS)
    focus.use_real_pixels()
    Hooks(daemon, int(sys.argv[1])).run()


if __name__ == "__main__":
    serve(main)
