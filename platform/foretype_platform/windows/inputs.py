"""Outputs as SendInput's records. Each carries a tag, by which our hooks know their own."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import ctypes
import struct
from collections.abc import Collection, Sequence

from foretype_platform.events import Edit, Output
from foretype_platform.keys import MODIFIERS, parse_key
from foretype_platform.windows import keynames
from foretype_platform.windows.win32 import INPUT, KEYBDINPUT, MOUSEINPUT, user32

TAG = 0x466F7265  # "Fore"
INPUT_MOUSE, INPUT_KEYBOARD = 0, 1
EXTENDED, KEY_UP, UNICODE = 1, 2, 4
SIDEWAYS_WHEEL, SM_SWAPBUTTON = 0x1000, 23
# X11's button number: the flag for going down, and the mouse data. Going up is twice the flag.
BUTTONS = {1: (0x2, 0), 2: (0x20, 0), 3: (0x8, 0), 8: (0x80, 1), 9: (0x80, 2)}


def send(records: Sequence[INPUT]) -> bool:
    batch = (INPUT * len(records))(*records)
    return bool(user32.SendInput(len(batch), batch, ctypes.sizeof(INPUT)) == len(batch))


def key(code: int, down: bool, scan: int | None = None, extended: bool | None = None) -> INPUT:
    """For PACKET, `scan` is the UTF-16 unit."""
    flags = 0 if down else KEY_UP
    if scan is None:
        scan = user32.MapVirtualKeyW(code, 0)
    if code == keynames.PACKET:
        code, flags = 0, flags | UNICODE
    elif code in keynames.EXTENDED if extended is None else extended:
        flags |= EXTENDED
    return INPUT(type=INPUT_KEYBOARD, ki=KEYBDINPUT(code, scan & 0xFFFF, flags, 0, TAG))


def button(number: int, down: bool) -> INPUT:
    if user32.GetSystemMetrics(SM_SWAPBUTTON):  # the hook is told the meaning, not the place
        number = {1: 3, 3: 1}.get(number, number)
    flag, data = BUTTONS[number]
    return INPUT(type=INPUT_MOUSE, mi=MOUSEINPUT(0, 0, data, flag if down else flag * 2, 0, TAG))


def nudge() -> INPUT:
    """A 120th of a notch of the sideways wheel: a mouse event that does next to nothing."""
    return INPUT(type=INPUT_MOUSE, mi=MOUSEINPUT(0, 0, 1, SIDEWAYS_WHEEL, 0, TAG))


def mask() -> list[INPUT]:
    """A key that does nothing, so that Alt or Super does not seem tapped alone and open a menu."""
    return _tap(keynames.UNASSIGNED)


def records(outputs: Sequence[Output], layout: int) -> list[INPUT]:
    """Raises ValueError for a chord that the layout has no key for."""
    result: list[INPUT] = []
    for output in outputs:
        if isinstance(output, Edit):
            result += _tap(keynames.BACK) * output.delete + _text(output.insert)
        else:
            result += _chord(output.chord, layout)
    return result


def without_modifiers(batch: list[INPUT], down: Collection[int]) -> list[INPUT]:
    """The batch, with the modifier keys that are down lifted before it and put back after."""
    masked = mask() if any(keynames.MODIFIER_KEYS[code] != "Shift" for code in down) else []
    lift, restore = ([key(code, state) for code in sorted(down)] for state in (False, True))
    return [*masked, *lift, *batch, *restore, *masked]


def _tap(code: int, scan: int | None = None) -> list[INPUT]:
    return [key(code, True, scan), key(code, False, scan)]


def _text(text: str) -> list[INPUT]:
    result: list[INPUT] = []
    for (unit,) in struct.iter_unpack("<H", text.encode("utf-16-le")):
        is_break = unit == ord("\n")
        result += _held(["Shift"], keynames.RETURN) if is_break else _tap(keynames.PACKET, unit)
    return result


def _chord(chord: str, layout: int) -> list[INPUT]:
    wanted = parse_key(chord)
    if wanted.text and wanted.text != " ":
        return _text(wanted.text)
    name = keynames.CHARACTERS.get(wanted.name, wanted.name)
    if name in keynames.CODES:
        code = keynames.CODES[name]
    elif len(name) == 1 and name.isascii() and name.isalnum():
        code = ord(name.upper())
    elif len(name) > 1 or (code := user32.VkKeyScanExW(ord(name), layout)) == -1:
        raise ValueError("no such key")
    return _held([each for each in MODIFIERS if each in wanted.modifiers], code & 0xFF)


def _held(modifiers: Sequence[str], code: int) -> list[INPUT]:
    codes = [keynames.LEFT_KEYS[modifier] for modifier in modifiers]
    return [*(key(c, True) for c in codes), *_tap(code), *(key(c, False) for c in codes[::-1])]
