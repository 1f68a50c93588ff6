"""What each key gives under given modifiers, and which key gives a character."""

import ctypes
import weakref
from typing import Self

from foretype_platform.backend import BackendError
from foretype_platform.xkb.library import context, xkb
from foretype_platform.xkb.symbols import keysym_named, name_of, text_of

# The eight real modifiers have these bits in X11 and in libxkbcommon alike.
SHIFT, LOCK, CONTROL, ALT, NUM_LOCK, LEVEL5, SUPER, LEVEL3 = (1 << bit for bit in range(8))
MASKS = {"Ctrl": CONTROL, "Alt": ALT, "Super": SUPER, "Shift": SHIFT}
LEVELS = (0, SHIFT, LEVEL3, LEVEL3 | SHIFT)

_MODIFIER_KEYSYMS = {
    SHIFT: ("Shift_L", "Shift_R"),
    CONTROL: ("Control_L", "Control_R"),
    ALT: ("Alt_L", "Alt_R"),
    SUPER: ("Super_L", "Super_R"),
    LEVEL3: ("ISO_Level3_Shift",),
}
_DEPRESSED, _LATCHED, _LOCKED, _EFFECTIVE, _EFFECTIVE_GROUP = 1, 2, 4, 8, 128
_TEXT_FORMAT = 1
_KEYPAD = range(0xFF80, 0xFFBE)

Position = tuple[int, int]
"""A key code and the mask of modifiers to hold with it."""


class Keymap:
    def __init__(self, pointer: int) -> None:
        self.pointer = pointer
        weakref.finalize(self, xkb().xkb_keymap_unref, pointer)
        first, last = xkb().xkb_keymap_min_keycode(pointer), xkb().xkb_keymap_max_keycode(pointer)
        self.codes = range(first, min(last, 255) + 1)
        self.groups = int(xkb().xkb_keymap_num_layouts(pointer))
        self._probe = State(pointer)
        self._tables: dict[tuple[int, int], dict[str, list[Position]]] = {}

    @classmethod
    def from_names(
        cls, layout: str = "", variant: str = "", options: str = "", model: str = ""
    ) -> Self:
        """Empty names take the system's defaults. Raises BackendError for an unknown layout."""
        names = (ctypes.c_char_p * 5)(
            None, *(n.encode() for n in (model, layout, variant, options))
        )
        pointer = xkb().xkb_keymap_new_from_names(context(), names, 0)
        if not pointer:
            raise BackendError(f"unknown keyboard layout: {layout} {variant}".rstrip())
        return cls(pointer)

    @classmethod
    def from_text(cls, text: bytes) -> Self:
        """From XKB's text format, as Wayland compositors send it."""
        pointer = xkb().xkb_keymap_new_from_string(context(), text, _TEXT_FORMAT, 0)
        if not pointer:
            raise BackendError("the desktop's keyboard layout can't be read")
        return cls(pointer)

    def state(self) -> "State":
        return State(self.pointer)

    def keysym(self, code: int, mods: int = 0, group: int = 0) -> int:
        self._probe.set(mods, group=group)
        return self._probe.keysym(code)

    def name(self, code: int) -> str:
        """The key's unshifted name in the first layout, which is its name as a switch."""
        return name_of(self.keysym(code))

    def repeats(self, code: int) -> bool:
        return bool(xkb().xkb_keymap_key_repeats(self.pointer, code))

    def is_free(self, code: int) -> bool:
        return not xkb().xkb_keymap_num_layouts_for_key(self.pointer, code)

    def positions(self, group: int = 0, locked: int = 0) -> dict[str, list[Position]]:
        """The ways to each character and each other keysym's name, the plainest first.

        `locked` is the mask of locks that will be on.
        """
        if (group, locked) not in self._tables:
            self._tables[group, locked] = self._survey(group, locked)
        return self._tables[group, locked]

    def find(self, name: str, group: int = 0, locked: int = 0) -> Position | None:
        """The plainest way to a character, or to a keysym such as `Return`."""
        ways = self.positions(group, locked).get(_label(keysym_named(name)))
        return ways[0] if ways else None

    def modifier_code(self, mask: int, group: int = 0) -> int | None:
        """A key that holds down one modifier."""
        ways = (self.find(name, group) for name in _MODIFIER_KEYSYMS[mask])
        return next((way[0] for way in ways if way and not way[1]), None)

    def _survey(self, group: int, locked: int) -> dict[str, list[Position]]:
        table: dict[str, list[Position]] = {}
        keypad: list[tuple[str, Position]] = []
        for mods in LEVELS:
            self._probe.set(mods, locked=locked, group=group)
            for code in self.codes:
                if not (keysym := self._probe.keysym(code)):
                    continue
                if keysym in _KEYPAD:  # last, as terminals and Mouse Keys give them other jobs
                    keypad.append((_label(keysym), (code, mods)))
                else:
                    table.setdefault(_label(keysym), []).append((code, mods))
        for label, position in keypad:
            table.setdefault(label, []).append(position)
        return table


class State:
    """The modifiers and layout group in force, for a back end that must follow them itself."""

    def __init__(self, keymap: int) -> None:
        self._pointer = xkb().xkb_state_new(keymap)
        weakref.finalize(self, xkb().xkb_state_unref, self._pointer)

    def update(self, code: int, down: bool) -> None:
        """Follow a press or a release. Repeats must be left out."""
        xkb().xkb_state_update_key(self._pointer, code, down)

    def set(self, depressed: int = 0, latched: int = 0, locked: int = 0, group: int = 0) -> None:
        xkb().xkb_state_update_mask(self._pointer, depressed, latched, locked, 0, 0, group)

    def keysym(self, code: int) -> int:
        return int(xkb().xkb_state_key_get_one_sym(self._pointer, code))

    @property
    def mods(self) -> int:
        return self._mask(_EFFECTIVE)

    @property
    def depressed(self) -> int:
        return self._mask(_DEPRESSED)

    @property
    def latched(self) -> int:
        return self._mask(_LATCHED)

    @property
    def locked(self) -> int:
        return self._mask(_LOCKED)

    @property
    def group(self) -> int:
        return int(xkb().xkb_state_serialize_layout(self._pointer, _EFFECTIVE_GROUP))

    def _mask(self, component: int) -> int:
        return int(xkb().xkb_state_serialize_mods(self._pointer, component)) & 0xFF


def _label(keysym: int) -> str:
    return text_of(keysym) or name_of(keysym)
