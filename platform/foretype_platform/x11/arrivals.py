"""Our picture of the server's queue: the keys that wait in it, and which of them are ours."""

import time
from collections import deque
from collections.abc import Iterable
from itertools import islice

from foretype_platform.link import watchdog
from foretype_platform.x11.server import XTEST_DEVICE, Server
from foretype_platform.x11.wire import Caught, Filtered, RawKey

WAITING_LIMIT = 1 << 16
"""A device that is attached to no keyboard has keys that arrive and never play."""
BATCH = 1024
"""python-xlib's time grows with the square of the requests that it sends at once."""


class Arrivals:
    def __init__(self, server: Server) -> None:
        self.device = XTEST_DEVICE
        """The keyboard that was used last."""
        self.down: dict[int, int] = {}
        """The device of each key that is down."""
        self._server = server
        self._waiting: deque[tuple[RawKey, bool]] = deque(maxlen=WAITING_LIMIT)
        self._expected: dict[int, RawKey] = {}
        """Our own keys, by the number of the request that sends each."""
        self._theirs = 0

    def __len__(self) -> int:
        return len(self._waiting)

    def arrive(self, key: RawKey) -> None:
        sent = self._expected.get(key.sequence)
        ours = sent is not None and (sent.code, sent.down) == (key.code, key.down)
        if ours:
            del self._expected[key.sequence]
        if key.down:
            self.down[key.code] = key.device
        else:
            self.down.pop(key.code, None)
        self._theirs += not ours
        self._waiting.append((key, ours))

    def play(self, key: RawKey) -> bool:
        """Whether this key, which now takes effect, is ours."""
        self.device = key.device
        while self._waiting:
            first, ours = self._waiting.popleft()
            if (first.code, first.down, first.device) == (key.code, key.down, key.device):
                return ours
        return False

    def send(self, keys: Iterable[RawKey]) -> None:
        for number, key in enumerate(keys, 1):
            self._expected[self._server.next_sequence] = key
            self._server.fake(key.code, key.down, key.device)
            if number % BATCH == 0:
                self._server.sync()
                watchdog.feed()

    def send_checked(self, keys: list[RawKey]) -> tuple[bool, list[RawKey]]:
        """Whether they head the frozen queue with none in between, and those that never came.

        The server leaves out a press of a modifier that is down, and the keys of a lost device.
        """
        self._expected.clear()
        self.send(keys)
        self._server.sync()
        self._note(drained=False)
        missing = list(self._expected.values())
        self._expected.clear()
        return all(ours for _, ours in islice(self._waiting, len(keys) - len(missing))), missing

    def take_drained(self) -> list[RawKey]:
        """The user's keys from before the last request, which froze the drained queue again."""
        self._server.read()
        self._note(drained=True)
        frozen_at = (self._server.next_sequence - 1) % 0x10000
        later = []
        while self._waiting and self._waiting[-1][0].sequence == frozen_at:
            later.append(self._waiting.pop())
        taken = [key for key, ours in self._waiting if not ours]
        self._waiting.clear()
        self._waiting += reversed(later)
        return taken

    def disown_after(self, marker: int) -> None:
        """What we sent after the marker is a copy of the user's keys, and counts as theirs."""
        for index in reversed(range(len(self._waiting))):
            key, ours = self._waiting[index]
            if ours and key.code == marker:
                break
            self._waiting[index] = key, False

    def wait_for_lull(self, seconds: float, longest: float) -> bool:
        """Until no key has come for `seconds`, or False after `longest`. We must hold the keys."""
        deadline, before = time.monotonic() + longest, -1
        while True:
            self._server.sync()
            self._note(drained=True)
            if self._theirs == before or time.monotonic() > deadline:
                return self._theirs == before
            before = self._theirs
            watchdog.feed()
            time.sleep(seconds)

    def _note(self, drained: bool) -> None:
        """Take arrivals out of the inbox, and keys that played to us alone if `drained`."""
        inbox = self._server.inbox
        for record in [inbox.popleft() for _ in range(len(inbox))]:
            if isinstance(record, RawKey) and not record.played:
                self.arrive(record)
            elif not (drained and isinstance(record, RawKey | Caught | Filtered)):
                inbox.append(record)
