"""Typing ahead of the user's waiting keys, with none of theirs in between.

Our keys join the same queue as the user's in the frozen server, where nothing has reached the
application yet. So an edit is a transaction:

1. Drain the queue, and freeze it again.
2. Queue the edit, a marker key, and a copy of the user's drained keys.
3. Check, from the order in which keys arrived, that no key of the user's got in front of the end
   of that. If one did, wait for a lull and start again, with that key among the drained. The edit
   may be given up, but the user's keys never play from a queue that has failed this check.
4. Thaw. The edit plays with the locks off and nothing grabbed but the marker, which freezes the
   queue again. Put the locks and the grabs back, and let the user's keys play as any others do.

Keys are sent as the user's own device. Its keymap is then the one in force, and a release from the
real keyboard ends a press that we copied.
"""

import math
import time
from collections.abc import Callable, Collection
from itertools import count
from typing import Any

from foretype_platform.x11 import wire
from foretype_platform.x11.arrivals import Arrivals
from foretype_platform.x11.grabs import Grabs
from foretype_platform.x11.layout import FIRST_CODE, Layout
from foretype_platform.x11.messages import ActiveWindow
from foretype_platform.x11.pacing import (
    IDLE_LIMIT_SECONDS,
    wait_for_grab,
    wait_until_idle,
    with_pauses,
)
from foretype_platform.x11.server import XTEST_DEVICE, Server
from foretype_platform.x11.spelling import Move
from foretype_platform.x11.wire import Caught, FocusChanged, Modifiers, RawKey
from foretype_platform.xkb.decoder import is_modifier
from foretype_platform.xkb.keymap import NUM_LOCK

ATTEMPTS = 12
"""With the edit. Later ones queue only the user's keys, and so need a shorter lull."""
BURST = 4
"""More movements than this behind a pick come from a device, and not from fingers."""
LONGEST_BURST = 200
"""Each edit copies all the movements that wait, so many picks among more would take too long."""
LULL_SECONDS = 0.005
LONGEST_WAIT_SECONDS = 0.2
_FILTERS = wire.SLOW_KEYS | wire.BOUNCE_KEYS | wire.STICKY_KEYS


class Injector:
    def __init__(self, server: Server, layout: Layout, grabs: Grabs, arrivals: Arrivals) -> None:
        self._server = server
        self._layout = layout
        self._grabs = grabs
        self._arrivals = arrivals
        self.slow_window: ActiveWindow | None = None
        """The focused window, if it needs time after a Backspace or a line break."""

    def outlast_burst(self) -> bool:
        """False if a device types on and on. Its keys are then best left in the frozen queue."""
        arrivals, display = self._arrivals, self._server.display
        if not BURST < len(arrivals) <= LONGEST_BURST:
            return len(arrivals) <= BURST
        display.grab_server()
        is_over = arrivals.wait_for_lull(LULL_SECONDS, LONGEST_WAIT_SECONDS)
        display.ungrab_server()
        return is_over

    def send(
        self,
        moves: list[Move],
        fallback: list[Move],
        state: Modifiers,
        swallowed: Collection[Any],
        regrab: Callable[[], None],
    ) -> bool:
        """Type `moves` and thaw the keyboard, which must be frozen with the inbox empty.

        If they can't go to the same window in one piece, type `fallback` and return False.
        """
        server, filters = self._server, self._server.controls().enabled & _FILTERS
        held, others = self._keys_down(swallowed)
        server.switch_controls(filters, on=False)
        paced = with_pauses(moves, self._layout) if self.slow_window else moves
        server.display.grab_server()  # stops programs that type, though not a real keyboard
        whole = self._transact(paced, fallback, held, others)
        self._arrivals.disown_after(self._layout.marker)
        self._grabs.only(self._layout.marker)
        server.lock(state.locked & NUM_LOCK, state.locked_group, unlatch=state.latched)
        server.thaw()
        server.display.ungrab_server()
        deadline = time.monotonic() + IDLE_LIMIT_SECONDS
        for _ in range(paced.count((self._layout.marker, True)) if whole else 0):
            if self.slow_window and self._is_at_marker():
                wait_until_idle(server, self.slow_window, deadline)
                server.resume()
        server.lock(state.locked, state.locked_group)
        server.switch_controls(filters, on=True)
        regrab()
        if self._is_at_marker():
            server.resume()
        return whole

    def send_unguarded(self, moves: list[Move], state: Modifiers, *, switching: bool) -> None:
        """Type to a program that holds the keyboard, or will, so that we can't freeze it.

        When `switching` windows, the last modifier stays down until the window manager listens.
        """
        server, filters = self._server, self._server.controls().enabled & _FILTERS
        held, _ = self._keys_down(())
        server.switch_controls(filters, on=False)
        server.lock(state.locked & NUM_LOCK, state.locked_group, unlatch=state.latched)
        keys = self._around(moves, held)
        last = len(keys) - len(held) - 1
        self._arrivals.send(keys[:last])
        if switching:
            wait_for_grab(server)
        self._arrivals.send(keys[last:])
        server.lock(state.locked, state.locked_group)
        server.switch_controls(filters, on=True)

    def _keys_down(self, swallowed: Collection[Any]) -> tuple[list[RawKey], list[RawKey]]:
        """The modifiers, and the other keys, that the application takes to be down."""
        keymap, arrivals = self._layout.keymap, self._arrivals
        keys = [
            RawKey(code, True, arrivals.down.get(code, arrivals.device))
            for code in sorted(self._server.keys_down() - set(swallowed))
            if not keymap.name(code).endswith("_Lock")
        ]
        modifiers = [key for key in keys if is_modifier(keymap.keysym(key.code))]
        return modifiers, [key for key in keys if key not in modifiers]

    def _transact(
        self, moves: list[Move], fallback: list[Move], held: list[RawKey], others: list[RawKey]
    ) -> bool:
        """Steps 1 to 3. Whether it is `moves` that now head the queue."""
        taken: list[RawKey] = []
        for attempt in count():
            frozen, start = self._take(taken, others), time.monotonic()
            whole = frozen and attempt < ATTEMPTS and not self._has_focus_moved()
            unbroken = self._queue(moves if whole else fallback, held, taken)
            if not frozen or (unbroken and not (whole and self._has_focus_moved())):
                break
            self._step_back(min(max(LULL_SECONDS, time.monotonic() - start), LONGEST_WAIT_SECONDS))
        return whole

    def _take(self, taken: list[RawKey], down: list[RawKey]) -> bool:
        """Empty the server's queue, and add to `taken` what the user had in it."""
        if not self._server.drain(self._grabs.window):
            return False
        # If a key's release was drained, the application can get one only once it is down again.
        self._arrivals.send(down)
        frozen = self._server.freeze(self._grabs.window)
        taken += self._arrivals.take_drained()
        return frozen

    def _queue(self, moves: list[Move], held: list[RawKey], taken: list[RawKey]) -> bool:
        """Whether it all went into the queue with nothing in front or in between."""
        arrivals = self._arrivals
        marker = [RawKey(self._layout.marker, down, arrivals.device) for down in (True, False)]
        unbroken, missing = arrivals.send_checked([*self._around(moves, held), *marker, *taken])
        if marker[0] in missing and arrivals.device != XTEST_DEVICE:  # it was unplugged
            arrivals.device, arrivals.down = XTEST_DEVICE, {}
            for keys in (held, taken):
                keys[:] = [RawKey(key.code, key.down, XTEST_DEVICE) for key in keys]
            return False
        return unbroken

    def _step_back(self, lull: float) -> None:
        """Throw a spoilt attempt away, and wait for a `lull` that the next will fit into."""
        server, arrivals = self._server, self._arrivals
        if not server.drain(self._grabs.window):
            return
        # The server would ignore the user's next press of a modifier that our copy has left down.
        arrivals.send([RawKey(code, False, device) for code, device in arrivals.down.items()])
        if not arrivals.wait_for_lull(lull, LONGEST_WAIT_SECONDS):
            server.display.ungrab_server()  # or the screen would stand still too
            arrivals.wait_for_lull(lull, math.inf)
            server.display.grab_server()

    def _around(self, moves: list[Move], held: list[RawKey]) -> list[RawKey]:
        """Every key is released first, and the modifiers that were held are pressed again after."""
        device = self._arrivals.device
        down = dict.fromkeys(self._server.keys_down(), device) | self._arrivals.down
        releases = [RawKey(code, False, source) for code, source in down.items()]
        typed = [RawKey(code, goes_down, device) for code, goes_down in moves]
        # Alt or Super opens a menu if it goes up with no other key seen since it went down.
        keymap = self._layout.keymap
        opens_menu = any(keymap.name(key.code).startswith(("Alt", "Super")) for key in held)
        blank = [RawKey(FIRST_CODE, goes_down, device) for goes_down in (True, False)]
        blank *= opens_menu and keymap.is_free(FIRST_CODE) and self._layout.marker != FIRST_CODE
        return [*blank, *releases, *typed, *held, *blank]

    def _has_focus_moved(self) -> bool:
        return FocusChanged(moved=True) in self._server.inbox

    def _is_at_marker(self) -> bool:
        """It isn't if another program has taken the keyboard, as Alt+Tab makes one do."""
        inbox, marker = self._server.inbox, self._layout.marker
        self._server.sync()
        caught = next((r for r in inbox if isinstance(r, Caught) and r.code == marker), None)
        if caught:
            inbox.remove(caught)
        return caught is not None
