"""One keyboard or pointer: listened to, or grabbed and sent on through its twin."""

import asyncio
import contextlib
import os
from pathlib import Path
from typing import Protocol

from evdev import InputDevice, ecodes

from foretype_platform.evdev.access import is_virtual
from foretype_platform.evdev.devices import (
    DOWN,
    DROPPED,
    REPEAT,
    SYN,
    UP,
    Abilities,
    InputEvent,
    read_events,
    write_events,
)
from foretype_platform.evdev.twin import Twin
from foretype_platform.events import now

TAP_MS = 200
"""libinput takes a touch of up to 180 ms on a touchpad as a click."""

_TOUCH_CODES = range(ecodes.BTN_DIGI, ecodes.BTN_WHEEL)


class Listener(Protocol):
    def wants(self, source: "Source") -> bool:
        """Whether to grab it."""

    def key(self, source: "Source", code: int, value: int) -> None: ...

    def touched(self) -> None: ...

    def lit(self, led: int, on: bool) -> None: ...

    def tidy(self) -> None:
        """A batch of events has been dealt with, or the grab has changed."""

    def losing(self, source: "Source") -> None:
        """It is about to be let go of, or has been unplugged."""


class Source:
    def __init__(
        self, device: "InputDevice[str]", abilities: Abilities, listener: Listener
    ) -> None:
        self.name: str = device.name
        self.abilities = abilities
        self.pad_names = abilities.pad_names
        self.virtual = is_virtual(Path(os.fsdecode(device.path)))
        self.twin: Twin | None = None
        self.grabbed = False
        self.gone = False
        self._ignored = False
        self.down: set[int] = set()
        self._device, self._listener = device, listener
        self._making_twin: asyncio.Task[None] | None = None
        self._frame: list[InputEvent] = []
        self._touched_at = 0.0

    def start(self) -> None:
        with contextlib.suppress(OSError):  # unplugged already, as the first read will find
            for led in self._device.leds():
                self._listener.lit(led, True)
            self.down = self._held_now()
        asyncio.get_running_loop().add_reader(self._device.fd, self.read)
        self.follow_wish()

    async def settled(self) -> None:
        if self._making_twin:
            await asyncio.wait([self._making_twin])

    def read(self) -> None:
        """Deal with the events that are waiting."""
        if self.gone:
            return
        try:
            events = read_events(self._device.fd)
            held = self._held_now() if DROPPED in events else None
        except OSError:
            self.unplugged()
            return
        for event in events:
            if event == DROPPED and held is not None:
                self._change(self.down - held, UP)
                self._listener.touched()  # like a click, it leaves the text unknown
            if event[:2] == SYN[:2]:  # its value is 1 after a repeat, and the releases at a suspend
                frame, self._frame = self._frame, []
                self._handle(frame)
            else:
                self._frame.append(event)
        if held is not None:
            self._change(self.down - held, UP)
            self._change(held - self.down, DOWN)
        if self.twin and not self.grabbed and any(event[0] == ecodes.EV_KEY for event in events):
            self.follow_wish()
        self._listener.tidy()

    def follow_wish(self) -> None:
        """Grab or let go, as the listener wants. A grab waits for a twin and for all keys up."""
        wanted = not (self.gone or self._ignored) and self._listener.wants(self)
        if wanted and not self.twin:
            if not self._making_twin or self._making_twin.done():
                self._making_twin = asyncio.create_task(self._make_twin())
        elif wanted and not self.grabbed and not self.down:
            self._grab()
        elif self.grabbed and not wanted:
            self._listener.losing(self)
            self.grabbed = False
            with contextlib.suppress(OSError):
                self._device.ungrab()

    def leave_alone(self) -> None:
        """Let go for good. Its keys are marked as up first, or it could not press them again."""
        self._ignored = True
        with contextlib.suppress(OSError):
            write_events(self._device.fd, [*((ecodes.EV_KEY, code, UP) for code in self.down), SYN])
        self.follow_wish()

    async def _make_twin(self) -> None:
        with contextlib.suppress(OSError):  # unplugged already
            self.twin = await Twin.of(self._device, self.abilities)
        if self.twin and self.gone:
            await asyncio.to_thread(self.twin.close)
        elif self.twin:
            asyncio.get_running_loop().add_reader(self.twin.fd, self._light, self.twin)
            self.follow_wish()
            self._listener.tidy()

    def _grab(self) -> None:
        """A key that is down now would never be seen to go up, and would repeat for ever."""
        with contextlib.suppress(OSError):  # another program holds it
            if self._device.active_keys():
                return
            self._device.grab()
            if self._device.active_keys():
                self._device.ungrab()
            else:
                self.grabbed = True

    def _handle(self, frame: list[InputEvent]) -> None:
        if DROPPED in frame:
            return
        keys, motion = [], []
        for event in frame:
            kind, code, value = event
            if kind == ecodes.EV_KEY and code not in _TOUCH_CODES:
                keys.append((code, value))
            elif kind not in (ecodes.EV_MSC, ecodes.EV_LED):
                motion.append(event)
                if kind == ecodes.EV_KEY and code == ecodes.BTN_TOUCH:
                    self._touch(value)
        if motion and self.grabbed and self.twin:
            write_events(self.twin.fd, [*motion, SYN])
        for code, value in keys:
            self._key(code, value)

    def _key(self, code: int, value: int) -> None:
        if (code in self.down) == (value == DOWN):
            return
        if value != REPEAT:
            self.down ^= {code}
        if not self._ignored:
            self._listener.key(self, code, value)

    def _touch(self, value: int) -> None:
        if value == DOWN:
            self._touched_at = now()
        if self.abilities.is_touchpad:
            clicked = value == UP and now() - self._touched_at < TAP_MS
        else:
            clicked = value == DOWN
        if clicked:
            self._listener.touched()

    def _held_now(self) -> set[int]:
        """Asking makes the kernel drop the key events that we have yet to read."""
        return set(self._device.active_keys()).difference(_TOUCH_CODES)

    def _change(self, codes: set[int], value: int) -> None:
        for code in sorted(codes):
            self._key(code, value)

    def _light(self, twin: Twin) -> None:
        """Under a grab the kernel takes the lights from us alone."""
        leds = twin.leds()
        for _, led, on in leds:
            self._listener.lit(led, bool(on))
        if leds and self.grabbed:
            with contextlib.suppress(OSError):
                write_events(self._device.fd, [*leds, SYN])
        self._listener.tidy()

    def unplugged(self) -> None:
        if self.gone:
            return
        self.gone = True
        asyncio.get_running_loop().remove_reader(self._device.fd)
        if self.twin:
            asyncio.get_running_loop().remove_reader(self.twin.fd)
        self._change(self.down, UP)
        self.follow_wish()
        self._listener.tidy()

    def close(self) -> None:
        """Takes the kernel some milliseconds, so call it from a thread."""
        self._device.close()
        if self.twin:
            self.twin.close()
