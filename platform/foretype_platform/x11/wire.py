"""The XKB, XInput and XTest messages that python-xlib lacks, and its events as plain records."""

import struct
from dataclasses import dataclass
from typing import Any

from Xlib import X
from Xlib.ext import ge
from Xlib.protocol import rq

CORE_KEYBOARD = 0x100
REPEAT_KEYS, SLOW_KEYS, BOUNCE_KEYS, STICKY_KEYS = 1, 2, 4, 8

_NEW_KEYBOARD, _MAP, _STATE, _CONTROLS, _ACCESS_X = 0, 1, 2, 3, 10
_SLOW_PRESS, _SLOW_ACCEPT = 0, 1
_KEY_DOWN, _KEY_UP, _BUTTON_DOWN, _BUTTON_UP, _TOUCH = 13, 14, 15, 16, 22
XKB_EVENTS = sum(1 << kind for kind in (_NEW_KEYBOARD, _MAP, _STATE, _CONTROLS, _ACCESS_X))
RAW_EVENTS = sum(1 << kind for kind in (_KEY_DOWN, _KEY_UP, _BUTTON_DOWN, _BUTTON_UP, _TOUCH))


def _message(minor: int, *fields: Any, reply: tuple[Any, ...] = ()) -> Any:
    header = (rq.Card8("opcode"), rq.Opcode(minor), rq.RequestLength())
    parts = {"_request": rq.Struct(*header, *fields)}
    if reply:
        start = (rq.ReplyCode(), rq.Pad(1), rq.Card16("sequence_number"), rq.ReplyLength())
        parts["_reply"] = rq.Struct(*start, *reply)
    return type("Message", (rq.ReplyRequest if reply else rq.Request,), parts)


def _bytes(*names: str) -> list[Any]:
    return [rq.Card8(name) for name in names]


def _shorts(*names: str) -> list[Any]:
    return [rq.Card16(name) for name in names]


UseXkb = _message(0, *_shorts("major", "minor"), reply=(rq.Pad(24),))
SelectXkbEvents = _message(1, *_shorts("device", "affect", "clear", "all", "affect_map", "map"))
GetState = _message(
    4,
    rq.Card16("device"),
    rq.Pad(2),
    reply=(*_bytes("mods", "base", "latched", "locked", "group", "locked_group"), rq.Pad(18)),
)
LatchLockState = _message(
    5,
    rq.Card16("device"),
    *_bytes("affect_locks", "locks", "lock_group", "group", "affect_latches"),
    rq.Pad(5),
)
GetControls = _message(
    6,
    rq.Card16("device"),
    rq.Pad(2),
    reply=(
        rq.Pad(12),
        *_shorts("repeat_delay", "repeat_interval", "slow_delay", "bounce_delay"),
        rq.Pad(28),
        rq.Card32("enabled"),
        rq.Pad(32),
    ),
)
SetControls = _message(
    7,
    rq.Card16("device"),
    rq.Pad(18),
    *(rq.Card32(name) for name in ("affect", "enabled", "change")),
    rq.Pad(64),
)
CHANGE_ENABLED_CONTROLS = 1 << 31
FakeKey = _message(2, *_bytes("kind", "code"), rq.Pad(29), rq.Card8("device"))


@dataclass(frozen=True, slots=True, repr=False)
class RawKey:
    """Comes once as the key arrives from its device, and again, `played`, as it takes effect.

    While the keyboard is frozen, the second waits. Auto-repeat gives neither.
    """

    code: int
    down: bool
    device: int
    played: bool = False
    sequence: int = 0
    time: int = 0


@dataclass(frozen=True, slots=True)
class RawButton:
    """Unless `mapped`, the number is from before any swap for a left-handed mouse."""

    button: int
    down: bool
    mapped: bool = False


@dataclass(frozen=True, slots=True, repr=False)
class Caught:
    """A press that one of our grabs took from the application.

    Its own state is of no use, as a passive grab strips it of the layout group.
    """

    code: int


@dataclass(frozen=True, slots=True, repr=False)
class Filtered:
    """Slow Keys has stopped a press, or has now `accepted` it."""

    code: int
    accepted: bool
    time: int


@dataclass(frozen=True, slots=True)
class Modifiers:
    mods: int = 0
    latched: int = 0
    locked: int = 0
    group: int = 0
    locked_group: int = 0


@dataclass(frozen=True, slots=True)
class Controls:
    """The mask of those that are on, and their delays in milliseconds."""

    enabled: int
    repeat_delay: int
    bounce_delay: int


@dataclass(frozen=True, slots=True)
class FocusChanged:
    """`moved` is false when only a keyboard grab has begun or ended."""

    moved: bool


@dataclass(frozen=True, slots=True)
class WindowChanged:
    atom: int


@dataclass(frozen=True, slots=True)
class Pong:
    protocol: int
    window: int


class WindowMoved:
    pass


class LayoutChanged:
    pass


class ControlsChanged:
    pass


Record = (
    RawKey
    | RawButton
    | Caught
    | Filtered
    | Modifiers
    | FocusChanged
    | WindowChanged
    | WindowMoved
    | Pong
    | LayoutChanged
    | ControlsChanged
)


def parse(event: Any, xkb_event: int) -> Record | None:
    if event.type == X.ClientMessage:
        return Pong(event.data[1][0], event.data[1][2])
    if event.type == X.ConfigureNotify:  # for a move, it is the window manager that sends it
        return WindowMoved()
    if event.send_event:
        return None
    if event.type == xkb_event:
        return _parse_xkb(event._binary)
    match event.type:
        case ge.GenericEventCode:  # only XInput's raw ones are selected
            return _parse_raw(event)
        case X.KeyPress:
            return Caught(event.detail)
        case X.ButtonRelease:  # our grab on the root window keeps the raw one from us
            return RawButton(event.detail, down=False, mapped=True)
        case X.FocusIn | X.FocusOut:
            return FocusChanged(event.mode not in (X.NotifyGrab, X.NotifyUngrab))
        case X.PropertyNotify:
            return WindowChanged(event.atom)
    return None


def _parse_raw(event: Any) -> Record | None:
    device, time, detail, source = struct.unpack_from("=HIIH", event.data)
    if event.evtype in (_KEY_DOWN, _KEY_UP):
        down = event.evtype == _KEY_DOWN
        return RawKey(detail, down, source, device != source, event.sequence_number, time)
    if device == source:
        return None
    if event.evtype == _TOUCH:
        return RawButton(1, down=True, mapped=True)
    return RawButton(detail, event.evtype == _BUTTON_DOWN)


def _parse_xkb(data: bytes) -> Record | None:
    if data[1] == _STATE:
        mods, _, latched, locked, group = data[9:14]
        return Modifiers(mods, latched, locked, group, data[18])
    if data[1] == _ACCESS_X:
        time, code, detail = struct.unpack_from("=4xIxBH", data)
        known = detail in (_SLOW_PRESS, _SLOW_ACCEPT)
        return Filtered(code, detail == _SLOW_ACCEPT, time) if known else None
    return ControlsChanged() if data[1] == _CONTROLS else LayoutChanged()
