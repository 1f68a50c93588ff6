"""The server's keymap, and the unused key codes on which we put characters that it lacks."""

from collections.abc import Collection
from ctypes import c_char_p, c_int, c_void_p

from foretype_platform.backend import BackendError
from foretype_platform.x11.messages import Repertoire
from foretype_platform.x11.server import Server
from foretype_platform.xkb import Keymap, keysym_of, library, text_of
from foretype_platform.xkb.keymap import ALT, CONTROL, SHIFT, SUPER, Position

_P = c_void_p
_XCB: library.Signatures = {"xcb_connect": (_P, c_char_p, _P)}
_XKB_X11: library.Signatures = {
    "xkb_x11_setup_xkb_extension": (c_int, _P, c_int, c_int, c_int, _P, _P, _P, _P),
    "xkb_x11_get_core_keyboard_device_id": (c_int, _P),
    "xkb_x11_keymap_new_from_device": (_P, _P, _P, c_int, c_int),
}
FIRST_CODE = 8
"""No keyboard sends it. Other programs that type borrow it, so it is our last resort."""


class Layout:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._x11 = library.load("libxkbcommon-x11.so.0", _XKB_X11)
        self._xcb = library.load("libxcb.so.1", _XCB).xcb_connect(None, None)
        self._x11.xkb_x11_setup_xkb_extension(self._xcb, 1, 0, 0, None, None, None, None)
        self._device = self._x11.xkb_x11_get_core_keyboard_device_id(self._xcb)
        self._spares: dict[Position, int] = {}
        """Each spare place and the keysym we have put there, the least recently used first."""
        self.reload()

    def reload(self) -> None:
        pointer = self._x11.xkb_x11_keymap_new_from_device(
            library.context(), self._xcb, self._device, 0
        )
        if not pointer:
            raise BackendError("The X server's keyboard layout can't be read.")
        keymap = self.keymap = Keymap(pointer)
        ours = {p: sym for p, sym in self._spares.items() if sym and keymap.keysym(*p) == sym}
        free = {code for code in keymap.codes if keymap.is_free(code)} - {FIRST_CODE}
        self.marker = max(free, default=FIRST_CODE)
        """A key that means nothing to applications."""
        codes = sorted(free - {self.marker} | {code for code, _ in ours})
        places = [(code, mods) for mods in (0, SHIFT) for code in codes]
        self._spares = {place: 0 for place in places if place not in ours} | ours

    def keysym(self, code: int, mods: int, group: int) -> int:
        """A shortcut goes by its Latin letter in any layout, as it does in applications."""
        keysym = self.keymap.keysym(code, mods, group)
        if mods & (CONTROL | ALT | SUPER) and not text_of(keysym).isascii():
            others = (self.keymap.keysym(code, mods, g) for g in range(self.keymap.groups))
            return next((other for other in others if 0 < other < 0x80), keysym)
        return keysym

    def repertoire(self, group: int) -> Repertoire:
        characters = frozenset(
            label
            for label, ways in self.keymap.positions(group).items()
            if len(label) == 1 and ways[0] not in self._spares
        )
        return Repertoire(characters, len(self._spares))

    def find(self, name: str, group: int) -> Position | None:
        """Where the layout itself has a character or a named key."""
        place = self.keymap.find(name, group)
        return None if place in self._spares else place

    def lend(self, characters: Collection[str]) -> dict[str, Position] | None:
        """Put characters on spare keys, if there are enough.

        They stay there, since an application may look a key up long after it was sent.
        """
        if len(characters) > len(self._spares):
            return None
        lent = {keysym: place for place, keysym in self._spares.items()}
        places = {}
        for character in sorted(characters, key=lambda c: keysym_of(c) not in lent):
            keysym = keysym_of(character)
            place = places[character] = lent.get(keysym) or next(iter(self._spares))
            del self._spares[place]
            self._spares[place] = keysym
        for code in {places[c][0] for c in characters if keysym_of(c) not in lent}:
            plain, shifted = self._spares[code, 0], self._spares[code, SHIFT]
            self._map(code, (plain or shifted, shifted or plain))
        return places

    def give_back(self) -> None:
        for code in {code for (code, _), keysym in self._spares.items() if keysym}:
            self._map(code, (0, 0))

    def _map(self, code: int, keysyms: tuple[int, int]) -> None:
        self._server.display.change_keyboard_mapping(code, [keysyms])
