"""evdev beside IBus. IBus hears keys only in text fields, and a switch must work everywhere."""

import asyncio
import logging
from collections.abc import Callable

from foretype_platform import desktop
from foretype_platform.backend import BackendError
from foretype_platform.evdev import access
from foretype_platform.events import Claim, Clicked, Event, Output, Pressed, Reply, Switched
from foretype_platform.link.parent import KeyProcess

log = logging.getLogger(__name__)


class Switches:
    """Runs the evdev key process while a switch is bound. Of its events, only switches go on."""

    def __init__(self, report: Callable[[Event], None]) -> None:
        self.working = False
        self._report = report
        self._process = KeyProcess("foretype_platform.evdev.process")
        self._bound = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._serial = 0

    def reply(self, switches: frozenset[str], outputs: tuple[Output, ...]) -> None:
        self._process.send(Reply(self._serial, Claim(switches=switches), outputs))
        if switches:
            self._bound.set()
        elif self._bound.is_set():
            self._bound.clear()
            if self._task:
                self._task.cancel()

    async def run(self) -> None:
        try:
            while await self._bound.wait():
                self._task = asyncio.create_task(self._read())
                await asyncio.wait([self._task])
        finally:
            if self._task:
                self._task.cancel()
                await asyncio.wait([self._task])

    async def _read(self) -> None:
        def ready() -> None:
            self.working = True

        try:
            if problem := access.problem() if desktop.is_wayland() else "Use --backend x11.":
                raise BackendError(problem)
            await self._process.run(self._receive, ready)
        except BackendError as error:
            log.warning("A key switch works only in text fields, a mouse's not at all. %s", error)
        finally:
            self.working = False
        await asyncio.Future()  # no new try until the switches are bound anew

    def _receive(self, message: object) -> None:
        if isinstance(message, Switched):
            self._report(message)
        elif isinstance(message, Pressed | Clicked):
            self._serial = message.serial
