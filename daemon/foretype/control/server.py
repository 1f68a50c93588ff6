"""The daemon's side: choose the channel, and keep it open."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from foretype.control import private, supervisor
from foretype.control.service import Controlled, Service


@asynccontextmanager
async def serving(daemon: Controlled) -> AsyncIterator[Callable[[], None]]:
    service = Service(daemon)

    def ready() -> None:
        service.ready = True
        supervisor.notify("READY=1")

    async with await _channel(service):
        pings = asyncio.create_task(supervisor.keep_alive())
        try:
            yield ready
        finally:
            pings.cancel()


async def _channel(service: Service) -> AbstractAsyncContextManager[None]:
    if sys.platform == "linux":
        from foretype.control import bus

        if connection := await bus.session():
            return bus.serving(connection, service)
    return private.serving(service)
