"""Control over the D-Bus session bus."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from foretype.control.interface import (
    INTERFACE,
    METHODS,
    NAME,
    PATH,
    REFUSED,
    AlreadyRunning,
    NoAnswer,
    NotRunning,
)
from foretype.control.service import Service
from foretype.errors import UserError
from foretype_platform import dbus
from foretype_platform.dbus import Answer, Bus, BusError, Message, Variant

VARIANT_TYPES = {str: "s", int: "x", bool: "b"}


async def session() -> Bus | None:
    address = os.environ.get("DBUS_SESSION_BUS_ADDRESS")
    if not address and (runtime := os.environ.get("XDG_RUNTIME_DIR")):
        address = f"unix:path={Path(runtime, 'bus')}"
    with contextlib.suppress(BusError):
        return await dbus.connect(address) if address else None
    return None


@contextlib.asynccontextmanager
async def serving(bus: Bus, service: Service) -> AsyncIterator[None]:
    def owner_changed(signal: Message) -> None:
        name, _, new_owner = signal.body
        if not new_owner:
            service.gone(name)

    try:
        bus.serve_async(PATH, lambda call: _answer(service, call))
        await bus.subscribe(owner_changed, sender=dbus.DAEMON[0], member="NameOwnerChanged")
        if not await bus.own(NAME):
            raise AlreadyRunning
        yield
    finally:
        bus.close()


async def _answer(service: Service, call: Message) -> Answer:
    if call.member == "Introspect":
        return "s", [_description()]
    try:
        result = await service.answer(call.sender, call.member, call.body)
    except UserError as error:
        raise BusError(REFUSED, str(error)) from None
    if isinstance(result, dict):
        result = {key: Variant(VARIANT_TYPES[type(value)], value) for key, value in result.items()}
    signature = METHODS[call.member].gives
    return signature, [result] if signature else []


def _description() -> str:
    lines = [f'<node><interface name="{INTERFACE}">']
    for name, method in METHODS.items():
        lines.append(f'<method name="{name}">')
        lines += [f'<arg name="{arg}" type="{kind}"/>' for arg, kind in method.takes.items()]
        if method.gives:
            lines.append(f'<arg type="{method.gives}" direction="out"/>')
        lines.append("</method>")
    return "\n".join([*lines, "</interface></node>"])


class Client:
    def __init__(self, runner: asyncio.Runner, bus: Bus, timeout: float) -> None:
        self._runner, self._bus, self._timeout = runner, bus, timeout

    def call(self, method: str, *args: object) -> Any:
        signature = "".join(METHODS[method].takes.values())
        request = (NAME, PATH, INTERFACE, method, signature)
        try:
            values = self._runner.run(self._bus.call(*request, *args, timeout=self._timeout))
        except BusError as error:
            if str(error) == REFUSED:
                raise UserError(error.detail) from None
            raise (NoAnswer if str(error) == "TimeoutError" else NotRunning) from None
        result = values[0] if values else None
        return {k: v.value for k, v in result.items()} if isinstance(result, dict) else result

    def close(self) -> None:
        self._bus.close()
        self._runner.run(self._bus.closed())
        self._runner.close()


def find_daemon(timeout: float) -> Client | None:
    """None if there is no session bus, or no daemon on it."""
    runner = asyncio.Runner()
    bus = runner.run(session())
    if not bus:
        runner.close()
        return None
    client = Client(runner, bus, timeout)
    with contextlib.suppress(BusError):
        if runner.run(bus.call(*dbus.DAEMON, "NameHasOwner", "s", NAME, timeout=timeout))[0]:
            return client
    client.close()
    return None
