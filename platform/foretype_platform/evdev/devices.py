"""Opens input devices, tells their kinds apart, and reads and writes their events."""

import os
import struct
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from evdev import InputDevice, ecodes

from foretype_platform.evdev.access import OWN_PHYS

InputEvent = tuple[int, int, int]
"""Type, code and value."""

SYN: InputEvent = (ecodes.EV_SYN, ecodes.SYN_REPORT, 0)
DROPPED: InputEvent = (ecodes.EV_SYN, ecodes.SYN_DROPPED, 0)
"""We were too slow, and the kernel threw away all that was waiting."""
UP, DOWN, REPEAT = 0, 1, 2

MOUSE_BUTTONS = {
    ecodes.BTN_LEFT: 1,
    ecodes.BTN_MIDDLE: 2,
    ecodes.BTN_RIGHT: 3,
    ecodes.BTN_SIDE: 8,
    ecodes.BTN_EXTRA: 9,
    ecodes.BTN_FORWARD: 10,
    ecodes.BTN_BACK: 11,
    ecodes.BTN_TASK: 12,
}
"""X11's numbers for them."""

# In the order in which the kernel's joystick interface numbers them.
_PAD_BUTTONS = (
    *range(ecodes.BTN_JOYSTICK, ecodes.BTN_DIGI),
    *range(ecodes.BTN_DPAD_UP, ecodes.BTN_DPAD_RIGHT + 1),
    *range(ecodes.BTN_TRIGGER_HAPPY1, ecodes.BTN_TRIGGER_HAPPY40 + 1),
    *range(ecodes.BTN_MISC, ecodes.BTN_MOUSE),
)
_TYPING_KEYS = frozenset(
    [*range(ecodes.KEY_ESC, ecodes.KEY_DELETE + 1), *range(ecodes.KEY_F13, ecodes.KEY_F24 + 1)]
)
_TOUCH_KEYS = frozenset({ecodes.BTN_TOUCH, ecodes.BTN_TOOL_PEN, ecodes.BTN_STYLUS})

_EVENT = struct.Struct("llHHi")  # struct input_event; uinput ignores the two time fields


@dataclass(frozen=True)
class Abilities:
    """What a device can send. One device may be several things at once."""

    keys: frozenset[int]

    @property
    def types(self) -> bool:
        """True for foot pedals and switch boxes that send a key, false for a power button."""
        return not self.keys.isdisjoint(_TYPING_KEYS)

    @property
    def has_letters(self) -> bool:
        return self.keys.issuperset(range(ecodes.KEY_Q, ecodes.KEY_P + 1))

    @property
    def clicks(self) -> bool:
        return not self.keys.isdisjoint(MOUSE_BUTTONS)

    @property
    def touches(self) -> bool:
        return not self.keys.isdisjoint(_TOUCH_KEYS)

    @property
    def is_touchpad(self) -> bool:
        return ecodes.BTN_TOOL_FINGER in self.keys and ecodes.BTN_TOOL_PEN not in self.keys

    @property
    def pad_names(self) -> dict[int, str]:
        """Controller buttons by code, from `Pad1`. A drawing tablet's are the desktop's own."""
        codes = [] if self.touches else [code for code in _PAD_BUTTONS if code in self.keys]
        return {code: f"Pad{number}" for number, code in enumerate(codes, 1)}


def open_device(
    node: Path, wanted: Callable[[Abilities], object]
) -> "tuple[InputDevice[str], Abilities] | None":
    """None for unwanted devices, our own, and those that are gone or not ours to read."""
    try:
        device = InputDevice(str(node))
    except OSError:
        return None
    abilities = Abilities(frozenset(device.capabilities().get(ecodes.EV_KEY, ())))
    if device.phys == OWN_PHYS or not wanted(abilities):
        device.close()
        return None
    return device, abilities


def read_events(fd: int) -> list[InputEvent]:
    """What is waiting. Raises OSError once the device is gone."""
    try:
        data = os.read(fd, _EVENT.size * 256)
    except BlockingIOError:
        return []
    return [event[2:] for event in _EVENT.iter_unpack(data)]


def write_events(fd: int, events: Iterable[InputEvent]) -> None:
    os.write(fd, b"".join([_EVENT.pack(0, 0, *event) for event in events]))
