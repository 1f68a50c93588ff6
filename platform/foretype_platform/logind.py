"""Whether the keyboard is ours to read, as logind sees it."""

import asyncio
import contextlib
import os
from collections.abc import Callable

from foretype_platform import dbus

_LOGIND = "org.freedesktop.login1"
_ROOT = "/org/freedesktop/login1"
_SESSION = f"{_LOGIND}.Session"
_MANAGER = (_LOGIND, _ROOT, f"{_LOGIND}.Manager")
_GRAPHICAL = ("x11", "wayland")
RETRY_SECONDS = 10

_Properties = dict[str, dbus.Variant]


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
        try:
            await _follow(tell)
        except dbus.BusError as error:
            if not known:
                tell("")
                if str(error) != TimeoutError.__name__:  # it is absent, not just slow at log-in
                    await asyncio.Future()
        await asyncio.sleep(RETRY_SECONDS)


async def _follow(changed: Callable[[str], None]) -> None:
    bus = await dbus.connect("system")
    state: _Properties = {}

    def update(properties: _Properties) -> None:
        state.update(properties)
        if "Active" in state and not state["Active"].value:
            changed("another session has the screen")
        else:
            locked = "LockedHint" in state and state["LockedHint"].value
            changed("the screen is locked" if locked else "")

    with contextlib.closing(bus):
        path = await _desktop_session(bus)
        await bus.subscribe(
            lambda signal: update(signal.body[1]),
            sender=_LOGIND,
            path=path,
            interface=dbus.PROPERTIES,
            member="PropertiesChanged",
        )
        properties = await _properties(bus, path)
        update(properties | state)  # a signal that came meanwhile may be the newer
        await bus.closed()


async def _desktop_session(bus: dbus.Bus) -> str:
    """Our own session's path or, from a user service, the one that looks most like a desktop.

    logind's `auto` would give the user's oldest log-in, even over SSH or on another console, if
    the desktop was started from a console.
    """
    with contextlib.suppress(dbus.BusError):
        return str((await bus.call(*_MANAGER, "GetSessionByPID", "u", os.getpid()))[0])
    ranked = []
    for _, user, _, seat, path in (await bus.call(*_MANAGER, "ListSessions"))[0]:
        if user == os.getuid():  # type: ignore[attr-defined,unused-ignore]
            with contextlib.suppress(dbus.BusError):  # it has just ended
                has = {key: each.value for key, each in (await _properties(bus, path)).items()}
                lives, graphical = has["State"] != "closing", has["Type"] in _GRAPHICAL
                ranked.append((lives, graphical, bool(seat), has["Active"], str(path)))
    if not ranked:
        raise dbus.BusError("NoSession")
    return max(ranked)[-1]


async def _properties(bus: dbus.Bus, path: str) -> _Properties:
    return dict((await bus.call(_LOGIND, path, dbus.PROPERTIES, "GetAll", "s", _SESSION))[0])
