"""A key process on asyncio, for the back ends that speak D-Bus."""

import asyncio
import selectors
from collections.abc import Callable, Coroutine
from typing import Any, NoReturn

from foretype_platform.events import now
from foretype_platform.gate import Gate
from foretype_platform.link import watchdog
from foretype_platform.link.child import Daemon, DaemonGone, serve
from foretype_platform.tasks import until_one_ends


class _Watchdog(selectors.DefaultSelector):
    """Each turn of the loop is one piece of work to the watchdog."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        watchdog.rest()
        ready = super().select(timeout)
        watchdog.feed()
        return ready


class GateTimer:
    """Ticks a gate at its deadline. Call `follow` after each use of the gate, and from `ticked`."""

    def __init__(self, gate: Gate[Any], ticked: Callable[[], None]) -> None:
        self._gate, self._ticked = gate, ticked
        self._running = False

    def follow(self) -> None:
        if self._gate.deadline is not None and not self._running:
            self._running = True
            asyncio.get_running_loop().call_later((self._gate.deadline - now()) / 1000, self._tick)

    def _tick(self) -> None:
        self._running = False
        self._gate.tick(now())
        self._ticked()


def serve_async(main: Callable[[Daemon], Coroutine[Any, Any, None]]) -> NoReturn:
    """Be the key process. An error in any callback ends it, and the daemon starts another."""

    async def guarded(daemon: Daemon) -> None:
        loop = asyncio.get_running_loop()
        errors: asyncio.Queue[BaseException] = asyncio.Queue()

        async def raise_first() -> None:
            raise await errors.get()

        # asyncio's own handler would log the error's message, which could hold a key.
        loop.set_exception_handler(
            lambda _, context: errors.put_nowait(context.get("exception") or RuntimeError())
        )
        await until_one_ends(main(daemon), raise_first())

    def run(daemon: Daemon) -> None:
        asyncio.SelectorEventLoop(_Watchdog()).run_until_complete(guarded(daemon))

    serve(run)


async def obey(daemon: Daemon, handle: Callable[[object], None]) -> None:
    """Pass on the daemon's messages. Raises DaemonGone after the last."""
    loop = asyncio.get_running_loop()
    gone: asyncio.Future[None] = loop.create_future()

    def receive() -> None:  # not a task, which would wake a turn later, behind the next key
        try:
            for message in daemon.receive():
                handle(message)
        except DaemonGone as error:
            gone.set_exception(error)

    loop.add_reader(daemon, receive)
    try:
        await gone
    finally:
        loop.remove_reader(daemon)
