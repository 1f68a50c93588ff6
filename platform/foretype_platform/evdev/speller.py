"""The keys to press for a text or a chord. uinput can type only what the layout has."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

from foretype_platform.evdev.messages import Layout
from foretype_platform.events import Edit, Output
from foretype_platform.keys import parse_key
from foretype_platform.xkb import Decoder, Keymap, keysym_named
from foretype_platform.xkb.keymap import MASKS, Position

XKB_OFFSET = 8
"""XKB's key codes are evdev's plus this."""

Tap = tuple[int, ...]
"""evdev key codes to press in order and release in reverse: modifiers, then the key."""

_CONTROL_CHARACTERS = {"\n": "Shift+Return", "\t": "Tab"}


class Untypable(Exception):
    """The layout has no way to some character. Holds no text."""


@lru_cache(maxsize=4)
def keymap_of(text: str) -> Keymap:
    return Keymap.from_text(text.encode())


def spell(outputs: Sequence[Output], layout: Layout) -> list[Tap] | None:
    """None unless all of the outputs can be typed."""
    taps: list[Tap] = []
    try:
        for output in outputs:
            if isinstance(output, Edit):
                taps += [_chord("BackSpace", layout)] * output.delete
                for character in output.insert:
                    taps += _character(character, layout)
            else:
                taps.append(_chord(output.chord, layout))
    except Untypable:
        return None
    return taps


@lru_cache(maxsize=1024)
def _character(character: str, layout: Layout) -> tuple[Tap, ...]:
    if character in _CONTROL_CHARACTERS:
        return (_chord(_CONTROL_CHARACTERS[character], layout),)
    positions = keymap_of(layout.keymap).positions(layout.group, layout.locked)
    if character in positions:
        return (_tap(positions[character][0], layout),)
    base = unicodedata.normalize("NFD", character)[0] if character.isalpha() else " "
    for dead in positions:
        if dead.startswith("dead_") and base in positions and _compose(dead, base) == character:
            return _tap(positions[dead][0], layout), _tap(positions[base][0], layout)
    raise Untypable


def _chord(chord: str, layout: Layout) -> Tap:
    key, keymap = parse_key(chord), keymap_of(layout.keymap)
    if key.text:
        position = keymap.find(key.text, layout.group, layout.locked)
        masks = 0
    else:  # under a Cyrillic layout, applications take Ctrl+c from the key's Latin one
        groups = (layout.group, *range(keymap.groups))
        position = next(filter(None, (keymap.find(key.name, group) for group in groups)), None)
        masks = sum(MASKS[modifier] for modifier in key.modifiers)
    if position is None:
        raise Untypable
    return _tap((position[0], position[1] | masks), layout)


def _tap(position: Position, layout: Layout) -> Tap:
    code, mods = position
    keymap = keymap_of(layout.keymap)
    masks = [1 << bit for bit in range(8) if mods >> bit & 1]
    codes = [*(keymap.modifier_code(mask, layout.group) for mask in masks), code]
    if None in codes:
        raise Untypable
    return tuple(code - XKB_OFFSET for code in codes if code)


def _compose(dead: str, base: str) -> str:
    decoder = _decoder()
    decoder.reset()
    decoder.decode(keysym_named(dead), 0)
    key = decoder.decode(keysym_named(base), 0)
    return key.text if key and key.composed else ""


@cache
def _decoder() -> Decoder:
    return Decoder()
