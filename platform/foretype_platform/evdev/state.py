"""A copy of the compositor's keyboard state, kept by following the same keys."""

from evdev import ecodes

from foretype_platform.evdev.messages import Layout
from foretype_platform.evdev.speller import XKB_OFFSET, keymap_of
from foretype_platform.xkb.keymap import LOCK, NUM_LOCK

_LOCKS = {ecodes.LED_CAPSL: LOCK, ecodes.LED_NUML: NUM_LOCK}


class KeyboardState:
    def __init__(self, text: str) -> None:
        self._text = text
        self.keymap = keymap_of(text)
        self.xkb = self.keymap.state()
        self.down: set[int] = set()

    @property
    def layout(self) -> Layout:
        return Layout(self._text, self.xkb.group, self.xkb.locked)

    def follow(self, code: int, down: bool) -> None:
        if down != (code in self.down):
            self.down ^= {code}
            self.xkb.update(code + XKB_OFFSET, down)

    def load(self, text: str, group: int) -> None:
        if text == self._text:
            return
        locked = self.xkb.locked
        self._text, self.keymap = text, keymap_of(text)
        self.xkb = self.keymap.state()
        for code in self.down:
            self.xkb.update(code + XKB_OFFSET, True)
        self._set(locked, group)

    def set_group(self, group: int) -> None:
        self._set(self.xkb.locked, group)

    def set_light(self, led: int, on: bool) -> None:
        """The lights are the only word we get of the compositor's locks."""
        if (lock := _LOCKS.get(led)) and not self._shows_layout(led):
            self._set(self.xkb.locked | lock if on else self.xkb.locked & ~lock, self.xkb.group)

    def _shows_layout(self, led: int) -> bool:
        """With the grp_led option, a light tells the layout and not its lock."""
        name = "Caps Lock" if led == ecodes.LED_CAPSL else "Num Lock"
        return "groups" in self._text.partition(f'indicator "{name}" {{')[2].partition("}")[0]

    def _set(self, locked: int, group: int) -> None:
        if (locked, group) != (self.xkb.locked, self.xkb.group):
            self.xkb.set(self.xkb.depressed, self.xkb.latched, locked, group)
