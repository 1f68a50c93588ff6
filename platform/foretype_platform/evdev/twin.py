"""A virtual device that stands in for a grabbed one."""

import asyncio
import contextlib
from typing import Any, Self

from evdev import InputDevice, UInput, UInputError, ecodes

from foretype_platform.evdev.access import OWN_PHYS
from foretype_platform.evdev.devices import SYN, Abilities, InputEvent, read_events, write_events

SETTLE_SECONDS = 1.0
"""Time for udev and the compositor to find a new device. Keys written earlier would be lost."""

_ATTEMPTS = 5
_KEYBOARD = range(1, 248)  # every code that a keymap can name
_LEFT_OUT = (ecodes.EV_SYN, ecodes.EV_FF, ecodes.EV_REP, ecodes.EV_SND)
_PROBE = [(ecodes.EV_MSC, ecodes.MSC_SCAN, 0), SYN]


class Twin:
    def __init__(self, device: UInput) -> None:
        self._device = device
        self.fd: int = device.fd

    @classmethod
    async def of(cls, source: "InputDevice[str]", abilities: Abilities) -> Self | None:
        """It has the source's name and ids, so the desktop's settings for that device apply."""
        events: dict[int, Any] = source.capabilities()
        events = {kind: codes for kind, codes in events.items() if kind not in _LEFT_OUT}
        if abilities.has_letters:
            events[ecodes.EV_KEY] = abilities.keys.union(_KEYBOARD)
        name = source.name.encode()[:79].decode(errors="ignore")  # all that uinput takes
        return await cls._create(
            events, name=name, input_props=source.input_props(), **source.info._asdict()
        )

    @classmethod
    async def spare(cls) -> Self | None:
        """Types for a switch user who has no keyboard."""
        leds = [ecodes.LED_NUML, ecodes.LED_CAPSL]
        events = {ecodes.EV_KEY: _KEYBOARD, ecodes.EV_LED: leds}
        return await cls._create(events, name="Foretype keyboard", bustype=ecodes.BUS_VIRTUAL)

    @classmethod
    async def _create(cls, events: dict[int, Any], **identity: Any) -> Self | None:
        events[ecodes.EV_MSC] = [ecodes.MSC_SCAN]
        for _ in range(_ATTEMPTS):
            try:
                device = await asyncio.to_thread(UInput, events, phys=OWN_PHYS, **identity)
            except (OSError, UInputError):
                break
            if device.device and device.device.phys == OWN_PHYS:
                await asyncio.sleep(SETTLE_SECONDS)
                return cls(device)
            await asyncio.to_thread(device.close)  # udev is behind, so the compositor is too
        return None

    def is_taken(self) -> bool:
        """Whether another program has grabbed it, in which case we hear no echo of a write."""
        echo = self._device.device.fd
        with contextlib.suppress(OSError):
            read_events(echo)
            write_events(self.fd, _PROBE)
            return not read_events(echo)
        return False

    def leds(self) -> list[InputEvent]:
        """What the compositor has asked of the lights since the last call."""
        return [event for event in read_events(self.fd) if event[0] == ecodes.EV_LED]

    def close(self) -> None:
        """The kernel releases whatever keys are still down."""
        self._device.close()
