"""Reaching the accessibility bus, and asking applications to speak on it."""

import os

from foretype_platform import dbus
from foretype_platform.atspi.node import PREFIX

_LAUNCHER = ("org.a11y.Bus", "/org/a11y/bus")
_REGISTRY = (f"{PREFIX}.Registry", "/org/a11y/atspi/registry", f"{PREFIX}.Registry")
_EVENTS = (
    "object:state-changed:focused",
    "object:property-change:accessible-role",
    "object:text-changed",
    "object:text-caret-moved",
    "object:text-selection-changed",
    "window:activate",
    "window:deactivate",
)


async def connect() -> dbus.Bus:
    """Turns accessibility on for the session: Chromium and Qt expose nothing without it."""
    session = await dbus.connect()
    try:
        (address,) = await session.call(*_LAUNCHER, "org.a11y.Bus", "GetAddress", timeout=10)
        await session.set(*_LAUNCHER, "org.a11y.Status", "IsEnabled", dbus.Variant("b", True))
    finally:
        session.close()
    return await dbus.connect(os.environ.get("AT_SPI_BUS_ADDRESS") or address)


async def register(bus: dbus.Bus) -> None:
    """Applications send only the events that someone has registered for."""
    for event in _EVENTS:
        await bus.call(*_REGISTRY, "RegisterEvent", "s", event, timeout=10)
