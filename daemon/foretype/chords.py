"""Keys as people write them in settings, brought to the one spelling that back ends report."""

import re
import string
import sys

from foretype_platform.keys import MODIFIERS, SHORTCUT_MODIFIERS

_PUNCTUATION_NAMES = (
    "exclam quotedbl numbersign dollar percent ampersand apostrophe parenleft parenright asterisk "
    "plus comma minus period slash colon semicolon less equal greater question at bracketleft "
    "backslash bracketright asciicircum underscore grave braceleft bar braceright asciitilde"
)
_NAME_OF = dict(zip(string.punctuation, _PUNCTUATION_NAMES.split(), strict=True)) | {" ": "space"}
_CHARACTER_OF = {name: character for character, name in _NAME_OF.items()}
_SPECIAL = (
    "BackSpace Tab Return Escape Delete Insert Home End Prior Next Left Right Up Down Pause Print "
    "Menu Scroll_Lock KP_Enter KP_Add KP_Subtract KP_Multiply KP_Divide KP_Decimal KP_Insert "
    "KP_Delete KP_Home KP_End KP_Prior KP_Next KP_Left KP_Right KP_Up KP_Down KP_Begin"
)
_MODIFIER_KEYS = (
    "Shift_L Shift_R Control_L Control_R Alt_L Alt_R Super_L Super_R Caps_Lock Num_Lock "
    "ISO_Level3_Shift"
)
_NAMES = {
    name.lower(): name
    for name in (
        *_CHARACTER_OF,
        *_SPECIAL.split(),
        *_MODIFIER_KEYS.split(),
        *(f"F{number}" for number in range(1, 25)),
        *(f"KP_{digit}" for digit in range(10)),
    )
} | {
    "esc": "Escape",
    "enter": "Return",
    "del": "Delete",
    "ins": "Insert",
    "page_up": "Prior",
    "pageup": "Prior",
    "page_down": "Next",
    "pagedown": "Next",
}
_MODIFIERS = {name.lower(): name for name in MODIFIERS} | {
    "control": "Ctrl",
    "win": "Super",
    "meta": "Super",
}
_SHOWN = {"Escape": "Esc", "Return": "Enter", "Prior": "PageUp", "Next": "PageDown"}


def chord(written: str) -> str:
    """`control + alt + P` is `Ctrl+Alt+p`. Raises ValueError, saying why, for no such key."""
    written = written.strip() or written
    held, plus, last = written[:-1].rpartition("+")
    last += written[-1:]
    name = _key_name(last.strip() or last)
    modifiers = {_modifier(word.strip()) for word in held.split("+")} if plus else set()
    if name in _MODIFIER_KEYS.split():
        raise ValueError(f"{name} only changes other keys; add one, as in Ctrl+space")
    character = _CHARACTER_OF.get(name, name)
    if len(character) > 1 or modifiers & SHORTCUT_MODIFIERS:
        name = name.lower() if len(name) == 1 else name
        return "+".join([*(m for m in MODIFIERS if m in modifiers), name])
    if not modifiers:
        return "space" if character == " " else character
    if not character.isalpha():
        raise ValueError(f"write the character that {written} types")
    return character.upper()


def switch(written: str) -> str:
    """A key's unshifted name, a mouse button or a controller's. Raises ValueError otherwise."""
    written = written.strip() or written
    if button := re.fullmatch(r"(button|pad) ?([1-9][0-9]{0,2})", written, re.IGNORECASE):
        return button[1].capitalize() + button[2]
    if "+" in written[:-1]:
        raise ValueError("a switch is one key or button, such as space, Button2 or Pad1")
    name = _key_name(written)
    return name.lower() if len(name) == 1 else name


def shown(name: str) -> str:
    """A chord or a switch as keyboards label it: `Ctrl+Alt+p` is `Ctrl+Alt+P`."""
    held, plus, last = name[:-1].rpartition("+")
    last += name[-1:]
    if last == "space":
        return f"{held}{plus}Space"
    last = _SHOWN.get(last) or _CHARACTER_OF.get(last, last)
    return held + plus + (last.upper() if plus and len(last) == 1 else last)


def _modifier(word: str) -> str:
    if word.lower() not in _MODIFIERS:
        raise ValueError(f'"{word}" is not one of {", ".join(MODIFIERS)}')
    return _MODIFIERS[word.lower()]


def _key_name(word: str) -> str:
    if len(word) == 1 and word.isprintable():
        return _NAME_OF.get(word, word)
    if word.lower() in _NAMES:
        return _NAMES[word.lower()]
    if _is_rare_name(word):
        return word
    raise ValueError(f'no key is called "{word}"; write a name such as F1, Tab or Ctrl+space')


def _is_rare_name(word: str) -> bool:
    """Media keys, dead keys and other alphabets' letters, such as `udiaeresis`."""
    if re.fullmatch(r"XF86[A-Za-z0-9]+|dead_[a-z]+|U[0-9A-F]{4,6}", word):
        return True
    if sys.platform == "linux":
        from Xlib import XK, keysymdef

        for group in keysymdef.__all__:
            XK.load_keysym_group(group)
        return bool(XK.string_to_keysym(word))
    return False
