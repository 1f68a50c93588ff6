"""Writes key events in order, no faster than the compositor reads them.

The kernel keeps 64 events for each reader of a keyboard and drops them all when one more comes.
A fixed pace would lose keys whenever the compositor stalls, so we ask it how far it has got.
"""

import asyncio
from collections import deque
from collections.abc import Callable

from evdev import ecodes

from foretype_platform.evdev.devices import SYN, write_events

WINDOW = 16
"""Presses and releases that may be unread. Each is two events, and a probe may add two more."""
STALL_SECONDS = 5
"""After this long with no answer, one more window is sent anyway."""


class Outbox:
    def __init__(self, when_caught_up: Callable[[Callable[[], object]], None]) -> None:
        self._when_caught_up = when_caught_up
        self._waiting: deque[tuple[int, int, int] | float] = deque()
        self._pausing = False
        self._last_fd = -1
        self._written = self._read = 0
        self._asking: asyncio.TimerHandle | None = None
        self._emptied: list[asyncio.Future[None]] = []

    def put(self, fd: int, code: int, value: int) -> None:
        self._waiting.append((fd, code, value))
        self._write()

    def pause(self, seconds: float) -> None:
        """Leave a gap between the compositor's reading all so far and what is put next."""
        self._waiting.append(seconds)
        self._write()

    async def delivered(self) -> None:
        """Wait until the compositor has read all that was put so far."""
        self._emptied.append(done := asyncio.get_running_loop().create_future())
        self._write()
        await done

    def _write(self) -> None:
        while self._waiting and self._has_room(self._waiting[0]):
            item = self._waiting.popleft()
            if isinstance(item, tuple):
                self._last_fd, code, value = item
                write_events(self._last_fd, [(ecodes.EV_KEY, code, value), SYN])
                self._written += 1
            else:
                self._pausing = True
                asyncio.get_running_loop().call_later(item, self._resume)
        unread = self._written - self._read
        if unread and (self._waiting or self._emptied or unread >= WINDOW // 2):
            self._ask()
        while self._emptied and not (unread or self._waiting):
            if not (done := self._emptied.pop()).cancelled():
                done.set_result(None)

    def _resume(self) -> None:
        self._pausing = False
        self._write()

    def _has_room(self, item: tuple[int, int, int] | float) -> bool:
        """The compositor reads each device apart, so a change of device waits for it."""
        goes_on = isinstance(item, tuple) and item[0] == self._last_fd
        return not self._pausing and self._written - self._read < (WINDOW if goes_on else 1)

    def _ask(self) -> None:
        if self._asking:
            return
        written = self._written

        def caught_up() -> None:
            if self._asking is timer:
                timer.cancel()
                self._asking, self._read = None, written
                self._write()

        self._asking = timer = asyncio.get_running_loop().call_later(STALL_SECONDS, caught_up)
        self._when_caught_up(caught_up)
