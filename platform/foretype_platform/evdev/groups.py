"""Which of the keymap's layouts is active.

Wayland tells only the focused window. A key that switches layouts within the keymap is seen by
our own keyboard state; a switch made by the desktop has to be asked of each desktop.
"""

import asyncio
import contextlib
import json
import os
import struct
from collections.abc import Callable
from typing import Any

from foretype_platform import dbus, desktop

_SWAY_HEADER = struct.Struct("=6sII")
_SUBSCRIBE, _GET_INPUTS, _INPUT_EVENT = 2, 100, 0x80000015
_KDE = ("org.kde.keyboard", "/Layouts", "org.kde.KeyboardLayouts")


async def watch_group(changed: Callable[[int], None]) -> None:
    """Returns at once on a desktop that has no way to tell."""
    with contextlib.suppress(OSError, EOFError, dbus.BusError):
        if path := os.environ.get("SWAYSOCK"):
            await _follow_sway(path, changed)
        elif desktop.is_named("KDE"):
            await _follow_kde(changed)


async def _follow_sway(path: str, changed: Callable[[int], None]) -> None:
    reader, writer = await asyncio.open_unix_connection(path)  # type: ignore[attr-defined,unused-ignore]

    def ask(kind: int, body: bytes = b"") -> None:
        writer.write(_SWAY_HEADER.pack(b"i3-ipc", len(body), kind) + body)

    def tell(devices: list[dict[str, Any]]) -> None:
        groups = (device.get("xkb_active_layout_index") for device in devices)
        changed(next((group for group in groups if group is not None), 0))

    with contextlib.closing(writer):
        ask(_SUBSCRIBE, b'["input"]')
        ask(_GET_INPUTS)
        while True:
            _, size, kind = _SWAY_HEADER.unpack(await reader.readexactly(_SWAY_HEADER.size))
            body = json.loads((await reader.readexactly(size)).decode(errors="replace"))
            if kind == _GET_INPUTS:
                tell(body)
            elif kind == _INPUT_EVENT and body["change"] == "xkb_layout":
                tell([body["input"]])
            elif kind == _INPUT_EVENT and body["change"] == "xkb_keymap":
                ask(_GET_INPUTS)


async def _follow_kde(changed: Callable[[int], None]) -> None:
    bus = await dbus.connect()
    with contextlib.closing(bus):
        await bus.subscribe(
            lambda signal: changed(signal.body[0]), interface=_KDE[2], member="layoutChanged"
        )
        with contextlib.suppress(dbus.BusError):  # it is there only while there are two layouts
            changed((await bus.call(*_KDE, "getLayout"))[0])
        await bus.closed()
