"""The gate's way to the application: keys sent on, and outputs typed, through the twins."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from foretype_platform.evdev.devices import DOWN, MOUSE_BUTTONS, UP
from foretype_platform.evdev.outbox import Outbox
from foretype_platform.evdev.speller import XKB_OFFSET, spell
from foretype_platform.evdev.state import KeyboardState
from foretype_platform.evdev.twin import Twin
from foretype_platform.events import Edit, Output
from foretype_platform.quirks import LATE_KEY_SECONDS
from foretype_platform.xkb.decoder import is_modifier

_LOCK_KEYS = ("Caps_Lock", "Shift_Lock", "Num_Lock", "ISO_Next_Group", "ISO_Prev_Group")


class Raw(NamedTuple):
    twin: Twin
    code: int
    down: bool


class Sender:
    def __init__(self, outbox: Outbox, state: KeyboardState, typist: Twin) -> None:
        self.state = state
        """As the compositor will have it, once it has read all that we have sent."""
        self.typist = typist
        """The keyboard that outputs are typed on."""
        self._outbox = outbox
        self._down: list[tuple[Twin, int]] = []
        self._lifted: list[tuple[Twin, int]] = []

    def forward(self, raw: Raw) -> None:
        key = (raw.twin, raw.code)
        if raw.down:
            # Not sooner: pressed again and then released, Alt or Super would open a menu.
            while self._lifted:
                self._send(*self._lifted.pop(0), down=True)
        elif key in self._lifted:
            self._lifted.remove(key)
        self._send(*raw)

    def type(self, outputs: Sequence[Output]) -> bool:
        taps = spell(outputs, self.state.layout)
        if taps is None:
            return False
        self._lift()
        # Not all desktops name the application, so all get the pause that some need.
        late = spell([Edit(1, "\n")], self.state.layout) or []
        for tap, following in pairwise([*taps, ()]):
            for code in tap:
                self._send(self.typist, code, down=True)
            for code in reversed(tap):
                self._send(self.typist, code, down=False)
            if tap in late and following != tap:
                self._outbox.pause(LATE_KEY_SECONDS)
        return True

    def release_all(self, twin: Twin) -> None:
        self._lifted = [key for key in self._lifted if key[0] is not twin]
        for owner, code in reversed(self._down.copy()):
            if owner is twin:
                self._send(twin, code, down=False)

    def _lift(self) -> None:
        """Release the keys that the user still holds, which would change or block ours."""
        for twin, code in self._down.copy():
            if code in MOUSE_BUTTONS:
                continue
            self._send(twin, code, down=False)
            keymap, xkb_code = self.state.keymap, code + XKB_OFFSET
            if is_modifier(keymap.keysym(xkb_code)) and keymap.name(xkb_code) not in _LOCK_KEYS:
                self._lifted.append((twin, code))

    def _send(self, twin: Twin, code: int, down: bool) -> None:
        if down == ((twin, code) in self._down):
            return
        self._outbox.put(twin.fd, code, DOWN if down else UP)
        (self._down.append if down else self._down.remove)((twin, code))
        self.state.follow(code, down)
