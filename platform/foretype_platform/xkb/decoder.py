"""From a key press to a `Key`, through dead keys and Compose."""

import ctypes
import os

from foretype_platform.gate import UNKNOWN_KEY
from foretype_platform.keys import SHORTCUT_MODIFIERS, Key
from foretype_platform.xkb.keymap import MASKS
from foretype_platform.xkb.library import context, xkb
from foretype_platform.xkb.symbols import name_of, text_of

_NOTHING, _COMPOSING, _COMPOSED, _CANCELLED = range(4)
_MODIFIERS = (range(0xFFE1, 0xFFEF), range(0xFE01, 0xFE14), range(0xFF7E, 0xFF80))
"""Shift_L to Hyper_R, the ISO level and group keys, then Mode_switch and Num_Lock."""
_SAME_KEY = {"ISO_Left_Tab": "Tab", "KP_Enter": "Return"}


def is_modifier(keysym: int) -> bool:
    return any(keysym in block for block in _MODIFIERS)


def plain_key(keysym: int, mods: int) -> Key | None:
    """The press of a keysym outside any Compose sequence. None for a modifier."""
    if not keysym or is_modifier(keysym):
        return None
    modifiers = frozenset(name for name, mask in MASKS.items() if mods & mask)
    name = name_of(keysym)
    text = "" if modifiers & SHORTCUT_MODIFIERS else text_of(keysym)
    return Key(_SAME_KEY.get(name, name), text, modifiers)


class Decoder:
    """Keeps the sequence in progress, so give it every press once and in order."""

    def __init__(self) -> None:
        variables = (os.environ.get(name) for name in ("LC_ALL", "LC_CTYPE", "LANG"))
        locale = next(filter(None, variables), "C").partition(".")[0]
        tables = (
            xkb().xkb_compose_table_new_from_locale(context(), f"{name}.UTF-8".encode(), 0)
            for name in (locale, "en_US")
        )
        table = next(filter(None, tables), None)
        self._compose = table and xkb().xkb_compose_state_new(table, 0)

    def decode(self, keysym: int, mods: int) -> Key | None:
        """`mods` is the mask of modifiers in force before the press. None for a modifier."""
        key = plain_key(keysym, mods)
        if key is None or key.is_shortcut or not self._compose:
            return key
        xkb().xkb_compose_state_feed(self._compose, keysym)
        status = xkb().xkb_compose_state_get_status(self._compose)
        if status == _NOTHING:
            return key
        buffer = ctypes.create_string_buffer(256)
        if status == _COMPOSED:
            xkb().xkb_compose_state_get_utf8(self._compose, buffer, len(buffer))
        if status == _CANCELLED:  # toolkits differ in what they type now, so claim to know nothing
            return UNKNOWN_KEY
        return Key(key.name, buffer.value.decode(errors="ignore"), key.modifiers, composed=True)

    def reset(self) -> None:
        """Drop a sequence in progress, as applications do when the focus moves."""
        if self._compose:
            xkb().xkb_compose_state_reset(self._compose)
