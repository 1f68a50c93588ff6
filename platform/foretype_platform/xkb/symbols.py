"""Keysyms, their names and the text they type."""

import ctypes
import unicodedata

from foretype_platform.xkb.library import xkb


def name_of(keysym: int) -> str:
    buffer = ctypes.create_string_buffer(64)
    xkb().xkb_keysym_get_name(keysym, buffer, len(buffer))
    return buffer.value.decode()


def text_of(keysym: int) -> str:
    """The printable character that a keysym types, if any."""
    character = chr(xkb().xkb_keysym_to_utf32(keysym))
    return "" if unicodedata.category(character) in ("Cc", "Cs") else character


def keysym_of(character: str) -> int:
    return int(xkb().xkb_utf32_to_keysym(ord(character)))


def keysym_named(name: str) -> int:
    """The keysym for a name such as `Return` or for one character, or 0."""
    if len(name) == 1:
        return keysym_of(name)
    return int(xkb().xkb_keysym_from_name(name.encode(), 0))
