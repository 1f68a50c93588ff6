"""Buttons of gamepads, joysticks and switch boxes, beside any Linux back end.

Desktops ignore these devices, so reading them holds up nothing and can stay in the daemon.
"""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path

from evdev import InputDevice, ecodes

from foretype_platform.backend import BackendError
from foretype_platform.evdev.devices import DOWN, DROPPED, UP, Abilities, open_device, read_events
from foretype_platform.evdev.hotplug import Hotplug
from foretype_platform.events import Event, Switched, now

Report = Callable[[Event], None]
Claimed = Callable[[], frozenset[str]]


async def watch_pads(report: Report, claimed: Claimed) -> None:
    """Report every controller button as `Switched`, until cancelled.

    A controller with a `claimed` button is kept from other programs. The claim is looked at when
    a device is found and after each of its buttons, so start again to apply a new one at once.
    """
    try:
        hotplug = Hotplug()
    except OSError as error:
        raise BackendError(f"Controller buttons can't be read: {error}") from None
    pads: dict[Path, _Pad] = {}
    try:
        while True:
            nodes = await hotplug.nodes()
            for node, pad in list(pads.items()):
                if not pad.read() or node not in nodes:
                    pads.pop(node).close()
            for node in nodes:
                if node in pads:
                    continue
                # Closing a device takes the kernel some milliseconds.
                if found := await asyncio.to_thread(open_device, node, lambda a: a.pad_names):
                    pads[node] = _Pad(*found, report, claimed)
    finally:
        hotplug.close()
        for pad in pads.values():
            pad.close()


class _Pad:
    def __init__(
        self, device: "InputDevice[str]", abilities: Abilities, report: Report, claimed: Claimed
    ) -> None:
        self._device, self._report, self._claimed = device, report, claimed
        self._names = abilities.pad_names
        self._may_grab = not (abilities.types or abilities.clicks)
        self._grabbed = False
        self._down: set[int] = set()
        asyncio.get_running_loop().add_reader(device.fd, self.read)
        self._follow_claim()

    def read(self) -> bool:
        """Report what is waiting, and tell whether the device is still there."""
        try:
            events = read_events(self._device.fd)
            for kind, code, value in events:
                if kind == ecodes.EV_KEY and value in (UP, DOWN):
                    self._set(code, value == DOWN)
            if DROPPED in events:  # asking drops the unread events, so it comes last
                for released in self._down - set(self._device.active_keys()):
                    self._set(released, False)
        except OSError:
            self.close()
            return False
        return True

    def close(self) -> None:
        if self._device.fd >= 0:
            asyncio.get_running_loop().remove_reader(self._device.fd)
            self._device.close()
        while self._down:
            self._report(Switched(now(), self._names[self._down.pop()], down=False))

    def _set(self, code: int, down: bool) -> None:
        if code in self._names and down != (code in self._down):
            self._down ^= {code}
            self._report(Switched(now(), self._names[code], down))
            self._follow_claim()

    def _follow_claim(self) -> None:
        wanted = self._may_grab and not self._claimed().isdisjoint(self._names.values())
        if wanted != self._grabbed and not self._down:
            with contextlib.suppress(OSError):  # another program holds it
                (self._device.grab if wanted else self._device.ungrab)()
                self._grabbed = wanted
