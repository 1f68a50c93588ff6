"""From a virtual key to a Key, under the layout of the window that gets it."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import ctypes
from collections.abc import Collection

from foretype_platform.gate import UNKNOWN_KEY
from foretype_platform.keys import Key
from foretype_platform.windows import accents, keynames
from foretype_platform.windows.win32 import user32

KEEP_DEAD_KEY_STATE = 4
"""ToUnicodeEx's flag. Without it, listening would eat the application's accents."""
STATE_KEYS = {"Shift": keynames.SHIFT, "Ctrl": keynames.CONTROL, "Alt": keynames.MENU}
ENDS_AN_ACCENT = ("BackSpace", "Escape", "Return", "Tab")


def modifier_keys_down() -> set[int]:
    """As applications see them. Inside a hook, that is without the key being decided on."""
    return {code for code in keynames.MODIFIER_KEYS if user32.GetAsyncKeyState(code) < 0}


def layout_of(window: int) -> int:
    return int(user32.GetKeyboardLayout(user32.GetWindowThreadProcessId(window, None)) or 0)


def switch_name(code: int, scan: int, layout: int) -> str:
    """The key's name with no modifier, in Latin letters on every layout."""
    if code in keynames.NAMES:
        return keynames.NAMES[code]
    if code == keynames.PACKET:
        character = chr(scan)
    elif ord("A") <= code <= ord("Z"):
        character = chr(code).lower()
    else:
        character = _translate(code, scan, (), layout)[0][-1:] or f"0x{code:02x}"
    return keynames.CHARACTER_NAMES.get(character, character)


class Decoder:
    def __init__(self) -> None:
        self._accent = ""
        self._high_surrogate = ""

    def decode(self, code: int, scan: int, down: Collection[int], layout: int) -> Key | None:
        """`down` holds the modifier keys. None for a press that is not a Key."""
        if code in keynames.NOT_KEYS:
            return None
        if code == keynames.PACKET:
            return self._packet(chr(scan))
        held = frozenset(keynames.MODIFIER_KEYS[each] for each in down)
        alt_gr = {"Ctrl", "Alt"} <= held  # which is how Windows reports that key
        if code not in keynames.NAMES and "Super" not in held and (alt_gr or held <= {"Shift"}):
            text, dead = _translate(code, scan, held, layout)
            if text >= " " and text != "\x7f":
                return self._text(text, dead, held & {"Shift"})
        name = switch_name(code, scan, layout)
        composed = bool(self._accent) and name in ENDS_AN_ACCENT
        if composed:
            self._accent = ""
        return Key(name, "", held, composed)

    def _text(self, text: str, dead: bool, modifiers: frozenset[str]) -> Key:
        accent, self._accent = self._accent, ""
        if dead and not accent:
            self._accent = text
            return Key("dead", "", modifiers, composed=True)
        if accent:
            text = accent + text if dead else accents.combine(accent, text)
        return Key(keynames.CHARACTER_NAMES.get(text, text), text, modifiers, bool(accent))

    def _packet(self, unit: str) -> Key | None:
        high, self._high_surrogate = self._high_surrogate, ""
        if "\ud800" <= unit < "\udc00":
            self._high_surrogate = unit
            return None
        text = (high + unit).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if text < " ":
            name = keynames.NAMES.get(ord(text.replace("\n", "\r")))
            return Key(name) if name else UNKNOWN_KEY
        return Key(keynames.CHARACTER_NAMES.get(text, text), text, composed=bool(high))


def _translate(code: int, scan: int, held: Collection[str], layout: int) -> tuple[str, bool]:
    """The text, and whether the key is a dead one."""
    state = (ctypes.c_ubyte * 256)()
    for modifier in held:
        state[STATE_KEYS[modifier]] = 0x80
    state[keynames.CAPITAL] = user32.GetKeyState(keynames.CAPITAL) & 1
    buffer = ctypes.create_unicode_buffer(8)
    count = user32.ToUnicodeEx(code, scan, state, buffer, len(buffer), KEEP_DEAD_KEY_STATE, layout)
    return ctypes.wstring_at(buffer, abs(count)), count < 0
