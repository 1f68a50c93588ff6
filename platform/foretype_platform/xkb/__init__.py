"""Keyboard layouts, through libxkbcommon. Key codes are X11's: evdev's plus 8."""

from foretype_platform.xkb.decoder import Decoder
from foretype_platform.xkb.keymap import Keymap, State
from foretype_platform.xkb.symbols import keysym_named, keysym_of, name_of, text_of

__all__ = ["Decoder", "Keymap", "State", "keysym_named", "keysym_of", "name_of", "text_of"]
