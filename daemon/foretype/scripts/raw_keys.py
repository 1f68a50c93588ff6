"""Raw key codes under a layout, decoded as the X11 and evdev back ends decode them."""

from foretype.scripts.session import Session
from foretype_platform.xkb import Decoder, Keymap


class RawKeys:
    def __init__(self, layout: str, variant: str = "") -> None:
        self._keymap = Keymap.from_names(layout, variant)
        self._state = self._keymap.state()
        self._decoder = Decoder()

    def send(self, session: Session, code: int, *, down: bool) -> None:
        if code not in self._keymap.codes:
            raise ValueError(f"the layout has no key code {code}")
        key = self._decoder.decode(self._state.keysym(code), self._state.mods) if down else None
        self._state.update(code, down)
        session.send(self._keymap.name(code), key, down=down)
