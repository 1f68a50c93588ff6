"""The key process: pynput's low-level hooks in front of the gate.

Its argument is the daemon's process id, whose windows' clicks are not reported.
"""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import os
import select
import threading
from typing import Any

from foretype_platform.events import Dropped, Reply, now
from foretype_platform.gate import Gate, Stroke
from foretype_platform.link.child import HANG_SECONDS, Daemon, serve
from foretype_platform.windows import altgr, decoder, focus, inputs, keynames, rights
from foretype_platform.windows.listening import Listening
from foretype_platform.windows.messages import HooksWork, Target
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
CHECK_MS = 2000


class Hooks:
    """Each hook has a thread, as have the daemon's messages and the clock. They share one lock."""

    def __init__(self, daemon: Daemon, daemons_id: int) -> None:
        self._daemon, self._daemons_id = daemon, daemons_id
        self._lock = threading.Condition()
        self._sender = Sender(lambda: daemon.send(Dropped(now())))
        self._gate: Gate[INPUT] = Gate(self._sender, daemon.send)
        self._decoder = decoder.Decoder()
        self._modifiers: set[int] = set()
        self._echoes = altgr.Echoes()

    def run(self) -> None:
        threading.Thread(target=self._keep_time, daemon=True).start()
        listening = Listening(self._key_passes, self._button_passes)
        if listening.works():
            self._daemon.send(HooksWork())
        self._daemon.ready()
        checked = now()
        try:
            while True:
                select.select([self._daemon], [], [], CHECK_MS / 1000)
                for message in self._daemon.receive():
                    self._obey(message)
                if now() - checked >= CHECK_MS:
                    self._check(listening)
                    checked = now()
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

    def _check(self, listening: Listening) -> None:
        window = focus.window()
        if window and not rights.is_above_us(window):
            listening.check()  # if it raises, the daemon starts a new key process
            return
        with self._lock:  # we hear no keys there, so a release would be waited for in vain
            for code in self._gate.swallowed:
                self._gate.released(code, now())

    def _key_passes(self, message: int, data: Any) -> bool:
        code, scan, down = data.vkCode, data.scanCode, message in KEY_DOWNS
        if self._echoes.is_ours(code, scan, down, tagged=data.dwExtraInfo == inputs.TAG):
            self._sender.progress = now()
            return True
        raw = inputs.key(code, down, scan, bool(data.flags & LLKHF_EXTENDED))
        identity = (code, scan) if code == keynames.PACKET else code
        with self._lock:
            self._follow_modifiers(code, down)
            if not down:
                return self._passes(Stroke(raw, identity, "", down))
            layout = decoder.layout_of(self._follow_focus())
            key = self._decoder.decode(code, scan, self._modifiers, layout)
            name = "" if altgr.is_made_up(code, scan) else decoder.switch_name(code, scan, layout)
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


def main(daemon: Daemon) -> None:
    kernel32.SetPriorityClass(kernel32.GetCurrentProcess(), HIGH_PRIORITY_CLASS)
    focus.use_real_pixels()
    Hooks(daemon, int(sys.argv[1])).run()


if __name__ == "__main__":
    serve(main)
