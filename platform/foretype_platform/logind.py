"""Whether the keyboard is ours to read, as logind sees it."""

import asyncio
import contextlib
from collections.abc import Callable

from foretype_platform import dbus

_LOGIND = "org.freedesktop.login1"
_ROOT = "/org/freedesktop/login1"
_SESSION = f"{_LOGIND}.Session"
RETRY_SECONDS = 10


async def watch_session(changed: Callable[[str], None]) -> None:
    """Tell `changed` why the desktop is not ours, or "" when it is. Runs until cancelled.

    It is first called as soon as that is known. Without logind the desktop counts as ours.
    """
    known = False

    def tell(reason: str) -> None:
        nonlocal known
        known = True
        changed(reason)

    while True:
        with contextlib.suppress(dbus.BusError):
            await _follow(tell)
        if not known:
            tell("")
            await asyncio.Future()
        await asyncio.sleep(RETRY_SECONDS)


async def _follow(changed: Callable[[str], None]) -> None:
    bus = await dbus.connect("system")
    state: dict[str, dbus.Variant] = {}

    def update(properties: dict[str, dbus.Variant]) -> None:
        state.update(properties)
        if "Active" in state and not state["Active"].value:
            changed("another session has the screen")
        else:
            locked = "LockedHint" in state and state["LockedHint"].value
            changed("the screen is locked" if locked else "")

    try:
        # `auto` also finds the desktop's session from a user service, but sends no signals.
        name = await bus.get(_LOGIND, f"{_ROOT}/session/auto", _SESSION, "Id")
        (path,) = await bus.call(_LOGIND, _ROOT, f"{_LOGIND}.Manager", "GetSession", "s", name)
        await bus.subscribe(
            lambda signal: update(signal.body[1]),
            sender=_LOGIND,
            path=path,
            interface=dbus.PROPERTIES,
            member="PropertiesChanged",
        )
        (properties,) = await bus.call(_LOGIND, path, dbus.PROPERTIES, "GetAll", "s", _SESSION)
        update(properties | state)  # a signal that came meanwhile may be the newer
        await bus.closed()
    finally:
        bus.close()
