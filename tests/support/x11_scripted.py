"""The real key process under a scripted daemon, and a window that notes each key it gets."""

import asyncio
import contextlib
import os
import threading
from unittest import mock

from Xlib import X, display
from Xlib.protocol.event import ClientMessage

import processes
from foretype_platform.events import Claim, Pressed, Reply
from foretype_platform.link.parent import KeyProcess
from foretype_platform.x11.messages import ActiveWindow, Repertoire
from foretype_platform.xkb import name_of, text_of
from waiting import wait_for


class Script:
    """`answers` gives the outputs for each claimed chord, and whether the key then goes on."""

    def __init__(self, rig, module="foretype_platform.x11.process"):
        self.events = []
        self.answers = {}
        self.claim = Claim()
        self.follows_windows = True
        self._serial = 0
        self._keys = KeyProcess(module, str(os.getpid()))
        self._loop = asyncio.new_event_loop()
        ready = threading.Event()
        self._task = self._loop.create_task(self._keys.run(self._receive, ready.set))
        self._thread = threading.Thread(target=self._run)
        others = set(processes.children(os.getpid()))
        with mock.patch.dict(os.environ, rig.env):
            self._thread.start()
            assert ready.wait(60)
        (self.pid,) = set(processes.children(os.getpid())) - others

    def close(self):
        self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join()

    def set_claim(self, answers, switches=()):
        self.answers, self.claim = answers, Claim(frozenset(answers), frozenset(switches))
        self.send()

    def send(self, *outputs):
        async def reply():
            self._keys.send(Reply(self._serial, self.claim, outputs))

        asyncio.run_coroutine_threadsafe(reply(), self._loop).result()

    def heard(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def window(self):
        return self.heard(ActiveWindow)[-1]

    @property
    def repertoire(self):
        return self.heard(Repertoire)[-1]

    def _run(self):
        with contextlib.closing(self._loop), contextlib.suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)

    def _receive(self, event):
        if isinstance(event, ActiveWindow) and self.follows_windows:
            self._keys.send(event)
        self.events.append(event)
        self._serial = getattr(event, "serial", self._serial)
        held = isinstance(event, Pressed) and event.held
        outputs, forward = self.answers[event.key.chord] if held else ((), False)
        self._keys.send(Reply(self._serial, self.claim, outputs, forward))


class Window:
    """Reads keys with the core keymap, which is enough for the US layout and for spare keys."""

    def __init__(self, rig):
        self.display = display.Display(rig.env["DISPLAY"])
        self.typed, self.buttons, self.down, self.focus_events = "", [], set(), []
        mask = X.KeyPressMask | X.KeyReleaseMask | X.ButtonPressMask | X.FocusChangeMask
        self.window = self.display.screen().root.create_window(
            0, 0, 600, 400, 0, 0, event_mask=mask
        )
        self.window.set_wm_class("keys", "Keys")
        self.window.map()
        self.display.sync()
        wait_for(lambda: self.display.get_input_focus().focus, self.window, 20)

    def close(self):
        """The next window may get the same id, so the window manager must have let go of it."""
        root, listed = self.display.screen().root, self.display.get_atom("_NET_CLIENT_LIST")
        self.window.destroy()
        wait_for(lambda: self.window.id not in root.get_full_property(listed, 0).value)
        self.display.close()

    def fill_screen(self):
        state, full = map(self.display.get_atom, ("_NET_WM_STATE", "_NET_WM_STATE_FULLSCREEN"))
        wish = ClientMessage(window=self.window, client_type=state, data=(32, [1, full, 0, 1, 0]))
        self.display.screen().root.send_event(wish, X.SubstructureRedirectMask)
        self.display.sync()

    def text(self):
        """Characters as they are, and other keys such as `<Return>` or `<Ctrl+a>`."""
        self.display.sync()
        while self.display.pending_events():
            self._note(self.display.next_event())
        return self.typed

    def _note(self, event):
        if event.type == X.MappingNotify:
            self.display.refresh_keyboard_mapping(event)
        elif event.type == X.KeyRelease:
            self.down.discard(event.detail)
        elif event.type == X.KeyPress:
            self.down.add(event.detail)
            self.typed += self._spelled(event)
        elif event.type == X.ButtonPress:
            self.buttons.append(event.detail)
        elif event.type == X.FocusOut:
            self.focus_events.append(event.mode)

    def _spelled(self, event):
        plain = self.display.keycode_to_keysym(event.detail, 0)
        keysym = self.display.keycode_to_keysym(event.detail, event.state & X.ShiftMask) or plain
        if name_of(plain).endswith(("_L", "_R", "_Lock")):
            return ""
        if event.state & X.ControlMask:
            return f"<Ctrl+{name_of(plain)}>"
        text = text_of(keysym) or f"<{name_of(plain)}>"
        return text.swapcase() if event.state & X.LockMask else text
