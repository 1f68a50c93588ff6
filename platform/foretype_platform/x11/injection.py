"""Typing ahead of the user's waiting keys, with none of theirs in between.

Our keys join the same queue as the user's in the frozen server, where nothing has reached the
application yet. So an edit is a transaction:

1. Drain the queue, and freeze it again.
2. Queue the edit, a marker key, and a copy of the user's drained keys.
3. Check, from the order in which keys arrived, that no key of the user's got in front of the end
   of that. If one did, start again, with that key among the drained.
4. Thaw. The edit plays with the locks off and nothing grabbed but the marker, which freezes the
   queue again. Put the locks and the grabs back, and let the user's keys play as any others do.

Keys are sent as the user's own device. Its keymap is then the one in force, and a release from the
real keyboard ends a press that we copied.
"""

import time
from collections import deque
from collections.abc import Callable, Collection
from itertools import islice, pairwise
from typing import Any

from foretype_platform.x11 import wire
from foretype_platform.x11.grabs import Grabs
from foretype_platform.x11.layout import FIRST_CODE, Layout
from foretype_platform.x11.messages import ActiveWindow
from foretype_platform.x11.pacing import IDLE_LIMIT_SECONDS, wait_for_grab, wait_until_idle
from foretype_platform.x11.server import XTEST_DEVICE, Server
from foretype_platform.x11.spelling import Move
from foretype_platform.x11.wire import Caught, FocusChanged, Modifiers, RawKey
from foretype_platform.xkb.decoder import is_modifier
from foretype_platform.xkb.keymap import NUM_LOCK

ATTEMPTS = 64
"""An attempt takes about a millisecond, and only a key that moves within it spoils it. So this
outlasts a burst of thirty keys from a device that types faster than that."""
WAITING_LIMIT = 1 << 16
_FILTERS = wire.SLOW_KEYS | wire.BOUNCE_KEYS | wire.STICKY_KEYS


class Arrivals:
    """The keys that have arrived in the server and not yet played, and which of them are ours."""

    def __init__(self) -> None:
        self.device = XTEST_DEVICE
        """The keyboard that was used last."""
        self.down: dict[int, int] = {}
        """The device of each key that is down."""
        self.waiting: deque[tuple[RawKey, bool]] = deque(maxlen=WAITING_LIMIT)
        self.expected: dict[int, Move] = {}
        """Our own keys, by the number of the request that sends each."""

    def arrive(self, key: RawKey) -> None:
        ours = self.expected.get(key.sequence) == (key.code, key.down)
        if ours:
            del self.expected[key.sequence]
        if key.down:
            self.down[key.code] = key.device
        else:
            self.down.pop(key.code, None)
        self.waiting.append((key, ours))

    def disown_after(self, marker: int) -> None:
        """What we sent after the marker is a copy of the user's keys, and counts as theirs."""
        for index in reversed(range(len(self.waiting))):
            key, ours = self.waiting[index]
            if ours and key.code == marker:
                break
            self.waiting[index] = key, False

    def play(self, key: RawKey) -> bool:
        """Whether this key, which now takes effect, is ours."""
        self.device = key.device
        while self.waiting:  # a device that is attached to no keyboard leaves keys here
            first, ours = self.waiting.popleft()
            if (first.code, first.down, first.device) == (key.code, key.down, key.device):
                return ours
        return False


class Injector:
    def __init__(self, server: Server, layout: Layout, grabs: Grabs, arrivals: Arrivals) -> None:
        self._server = server
        self._layout = layout
        self._grabs = grabs
        self._arrivals = arrivals
        self.slow_window: ActiveWindow | None = None
        """The focused window, if it needs time after a Backspace or a line break."""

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
        server, filters = self._server, self._server.controls()[0] & _FILTERS
        held, others = self._keys_down(swallowed)
        server.switch_controls(filters, on=False)
        paced = self._with_pauses(moves)
        taken: list[RawKey] = []
        whole = False
        server.display.grab_server()  # stops programs that type, though not a real keyboard
        for attempt in range(ATTEMPTS):
            frozen = self._take(taken, others)
            whole = frozen and attempt < ATTEMPTS - 1 and not self._has_focus_moved()
            unbroken = self._queue(paced if whole else fallback, held, taken)
            if not frozen or (unbroken and not (whole and self._has_focus_moved())):
                break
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
        server, filters = self._server, self._server.controls()[0] & _FILTERS
        held, _ = self._keys_down(())
        server.switch_controls(filters, on=False)
        server.lock(state.locked & NUM_LOCK, state.locked_group, unlatch=state.latched)
        keys = self._around(moves, held)
        last = len(keys) - len(held) - 1
        self._fake_ours(keys[:last])
        if switching:
            wait_for_grab(server)
        self._fake_ours(keys[last:])
        server.lock(state.locked, state.locked_group)
        server.switch_controls(filters, on=True)

    def _with_pauses(self, moves: list[Move]) -> list[Move]:
        """A marker after the last Backspace, and after each Shift+Enter, stops the queue there."""
        if not self.slow_window:
            return moves
        names, marker = [self._layout.keymap.name(code) for code, _ in moves], self._layout.marker
        ends = [end for end, name in enumerate(names, 1) if name == "BackSpace"][-1:]
        ends += [end for end, pair in enumerate(pairwise(names), 2) if _ends_line_break(*pair)]
        paced = moves.copy()
        for end in sorted(ends, reverse=True):
            paced[end:end] = [(marker, True), (marker, False)]
        return paced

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

    def _take(self, taken: list[RawKey], down: list[RawKey]) -> bool:
        """Empty the server's queue, and add to `taken` what the user had in it."""
        server, waiting = self._server, self._arrivals.waiting
        if not server.drain(self._grabs.window):
            return False
        # If a key's release was drained, the application can get one only once it is down again.
        self._fake_ours(down)
        start = server.next_sequence
        frozen = server.freeze(self._grabs.window)
        server.read()
        self._note_arrivals(drained=True)
        while waiting and _is_before(waiting[0][0].sequence, start):
            key, ours = waiting.popleft()
            if not ours:
                taken.append(key)
        return frozen

    def _queue(self, moves: list[Move], held: list[RawKey], taken: list[RawKey]) -> bool:
        """Whether it all went into the queue with nothing in front or in between."""
        arrivals, marker = self._arrivals, self._layout.marker
        ours = self._around(moves, held)
        ours += [RawKey(marker, down, arrivals.device) for down in (True, False)]
        arrivals.expected.clear()
        self._fake_ours([*ours, *taken])
        self._server.sync()
        self._note_arrivals(drained=False)
        unplugged = (marker, True) in arrivals.expected.values()
        if unplugged:
            arrivals.device, arrivals.down = XTEST_DEVICE, {}
            for keys in (held, taken):
                keys[:] = [RawKey(key.code, key.down, XTEST_DEVICE) for key in keys]
        # The server leaves out a press of a modifier that is down, and the keys of a lost device.
        count = len(ours) + len(taken) - len(arrivals.expected)
        return not unplugged and all(is_ours for _, is_ours in islice(arrivals.waiting, count))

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

    def _fake_ours(self, keys: list[RawKey]) -> None:
        for key in keys:
            self._arrivals.expected[self._server.next_sequence] = key.code, key.down
            self._server.fake(key.code, key.down, key.device)

    def _note_arrivals(self, drained: bool) -> None:
        """Take arrivals out of the inbox, and keys that played to us alone if `drained`."""
        inbox = self._server.inbox
        for record in [inbox.popleft() for _ in range(len(inbox))]:
            if isinstance(record, RawKey) and not record.played:
                self._arrivals.arrive(record)
            elif not (drained and isinstance(record, RawKey | Caught | wire.Filtered)):
                inbox.append(record)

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


def _ends_line_break(name: str, following: str) -> bool:
    return name == "Return" and following.startswith("Shift")


def _is_before(sequence: int, other: int) -> bool:
    """Request numbers wrap at 16 bits."""
    return 0 < (other - sequence) % 0x10000 < 0x8000
