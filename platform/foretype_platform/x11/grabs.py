"""The passive grabs that stand for a claim.

Keys are grabbed on the focused window, because a grab anywhere else sends it a focus-out. A grab
may catch more than is claimed, such as `1` along with `!`; the gate lets that through.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import Any

from Xlib import X

from foretype_platform.events import Claim
from foretype_platform.keys import parse_key
from foretype_platform.x11.server import Server
from foretype_platform.xkb import Keymap, keysym_named, name_of, text_of
from foretype_platform.xkb.keymap import LOCK, MASKS, NUM_LOCK

_LOCKS = (0, LOCK, NUM_LOCK, LOCK | NUM_LOCK)
_ALSO = {"Return": "KP_Enter"}
_ANY = frozenset({X.AnyModifier})

Wanted = dict[int, frozenset[int]]
"""The masks of modifiers under which each key code is grabbed."""


class Grabs:
    def __init__(self, server: Server) -> None:
        self._root = self.window = server.root
        self._keys: Wanted = {}
        self._buttons: set[int] = set()

    def move(self, window: Any) -> None:
        if window != self.window:
            keys = self._keys
            self.set_keys({})
            self.window = window
            self.set_keys(keys)

    def only(self, code: int) -> None:
        self.set_keys({code: _ANY})

    def follow(self, claim: Claim, swallowed: Collection[Any], keymap: Keymap) -> None:
        down = {code: _ANY for code in swallowed if isinstance(code, int)}
        self.set_keys(_keys_for(claim, keymap) | down)
        self._set_buttons({int(s[6:]) for s in claim.switches if _is_button(s)})

    def set_keys(self, wanted: Wanted) -> None:
        for code, masks in self._keys.items():
            if wanted.get(code) != masks:
                self.window.ungrab_key(code, X.AnyModifier)
        for code, masks in wanted.items():
            if self._keys.get(code) != masks:
                for mask in masks:
                    self.window.grab_key(code, mask, False, X.GrabModeAsync, X.GrabModeSync)
        self._keys = wanted

    def _set_buttons(self, wanted: set[int]) -> None:
        for button in self._buttons - wanted:
            self._root.ungrab_button(button, X.AnyModifier)
        for button in wanted - self._buttons:
            # A grab for any modifier fails whole if the window manager has one of them.
            for mask in (X.AnyModifier, *_LOCKS):
                modes = (X.GrabModeAsync, X.GrabModeAsync, X.NONE, X.NONE)
                self._root.grab_button(button, mask, False, X.ButtonReleaseMask, *modes)
        self._buttons = wanted


def _is_button(switch: str) -> bool:
    return switch.startswith("Button") and switch[6:].isdecimal() and 0 < int(switch[6:]) < 256


@lru_cache(maxsize=12)
def _keys_for(claim: Claim, keymap: Keymap) -> Wanted:
    wanted: Wanted = {}
    for key in map(parse_key, claim.chords):
        held = sum(MASKS[name] for name in key.modifiers)
        for code, level in _places(key.name, keymap):
            # Exact for a shortcut, or a hotkey with a letter would hold up that letter.
            masks = frozenset(held | level | lock for lock in _LOCKS) if key.is_shortcut else _ANY
            masks |= wanted.get(code, masks)
            wanted[code] = _ANY if masks >= _ANY else masks
    if claim.switches:
        wanted |= {code: _ANY for code in keymap.codes if keymap.name(code) in claim.switches}
    return wanted


def _places(name: str, keymap: Keymap) -> set[tuple[int, int]]:
    keysym = keysym_named(name)
    labels = (text_of(keysym) or name_of(keysym), _ALSO.get(name, ""))
    plainest: dict[int, int] = {}
    for group in range(keymap.groups):
        for label in labels:
            for code, level in keymap.positions(group, NUM_LOCK).get(label, []):
                plainest.setdefault(code, level)
    return set(plainest.items())
