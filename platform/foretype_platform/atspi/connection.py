"""Staying on the accessibility bus, through restarts of the bus and of its registry."""

import asyncio
import contextlib
from collections.abc import Callable, Coroutine
from typing import Any

from foretype_platform import dbus
from foretype_platform.atspi.accessible import PREFIX, REGISTRY, Accessible
from foretype_platform.tasks import until_one_ends

RETRY_SECONDS = (0.2, 0.5, 1, 2, 4, 8)

_LAUNCHER = ("org.a11y.Bus", "/org/a11y/bus")
_EVENTS = (
    "object:state-changed:focused",
    "object:text-changed",
    "object:text-caret-moved",
    "object:text-selection-changed",
    "window:activate",
    "window:deactivate",
)


async def stay_connected(
    heard: Callable[[dbus.Bus, dbus.Message], None],
    work: Callable[[dbus.Bus], Coroutine[Any, Any, None]],
    nudge: asyncio.Event,
) -> None:
    """Run `work` on each bus for as long as that lasts. Never ends.

    Rather than poll for ever where there is none, it waits for a `nudge` to try again.
    """
    while True:
        for delay in RETRY_SECONDS:
            with contextlib.suppress(dbus.BusError), contextlib.closing(await _connect()) as bus:
                registry_gone = await _listen(bus, heard)
                await until_one_ends(bus.closed(), work(bus), _stay_registered(bus, registry_gone))
                break
            await asyncio.sleep(delay)
        else:
            nudge.clear()
            await nudge.wait()


async def _connect() -> dbus.Bus:
    with contextlib.closing(await dbus.connect("session")) as session:
        # Qt, Chromium and Firefox expose nothing until this is on.
        await session.set(*_LAUNCHER, "org.a11y.Status", "IsEnabled", dbus.Variant("b", True))
        (address,) = await session.call(*_LAUNCHER, "org.a11y.Bus", "GetAddress")
    return await dbus.connect(address)


async def _listen(bus: dbus.Bus, heard: Callable[[dbus.Bus, dbus.Message], None]) -> asyncio.Event:
    """Gives an event that is set when the registry has gone."""
    gone = asyncio.Event()

    def owner_changed(signal: dbus.Message) -> None:
        if not signal.body[2]:
            gone.set()

    await bus.subscribe(owner_changed, member="NameOwnerChanged", arg0=REGISTRY)
    for kind in ("Object", "Window"):
        await bus.subscribe(lambda signal: heard(bus, signal), interface=f"{PREFIX}.Event.{kind}")
    await _register(bus)
    return gone


async def _stay_registered(bus: dbus.Bus, registry_gone: asyncio.Event) -> None:
    """Applications send only the events that the registry lists, and a new one lists none."""
    while await registry_gone.wait():
        registry_gone.clear()
        await _register(bus)


async def _register(bus: dbus.Bus) -> None:
    registry = Accessible(bus, REGISTRY, "/org/a11y/atspi/registry")
    for event in _EVENTS:
        await registry.call("Registry.RegisterEvent", "s", event)
