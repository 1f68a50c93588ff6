"""Windows' virtual keys under X11's names, which settings and scripts use on every system."""

BACK, RETURN, SHIFT, CONTROL, MENU, CAPITAL = 0x08, 0x0D, 0x10, 0x11, 0x12, 0x14
PACKET = 0xE7
"""Not a key: one UTF-16 unit, from an on-screen keyboard or another program."""
UNASSIGNED = 0xE8

MODIFIER_KEYS = {
    0xA0: "Shift",
    0xA1: "Shift",
    0xA2: "Ctrl",
    0xA3: "Ctrl",
    0xA4: "Alt",
    0xA5: "Alt",
    0x5B: "Super",
    0x5C: "Super",
}
LEFT_KEYS = {"Shift": 0xA0, "Ctrl": 0xA2, "Alt": 0xA4, "Super": 0x5B}
NOT_KEYS = {*MODIFIER_KEYS, SHIFT, CONTROL, MENU, CAPITAL, 0x90, 0x91, UNASSIGNED, 0xFF}
"""Modifiers, locks, and the codes that other programs send to no effect."""

NAMES = {
    BACK: "BackSpace",
    0x09: "Tab",
    0x0C: "KP_Begin",
    RETURN: "Return",
    0x13: "Pause",
    CAPITAL: "Caps_Lock",
    0x1B: "Escape",
    0x21: "Prior",
    0x22: "Next",
    0x23: "End",
    0x24: "Home",
    0x25: "Left",
    0x26: "Up",
    0x27: "Right",
    0x28: "Down",
    0x2C: "Print",
    0x2D: "Insert",
    0x2E: "Delete",
    0x5B: "Super_L",
    0x5C: "Super_R",
    0x5D: "Menu",
    **{0x70 + number: f"F{number + 1}" for number in range(24)},
    0x90: "Num_Lock",
    0x91: "Scroll_Lock",
    0xA0: "Shift_L",
    0xA1: "Shift_R",
    0xA2: "Control_L",
    0xA3: "Control_R",
    0xA4: "Alt_L",
    0xA5: "Alt_R",
    0xAD: "XF86AudioMute",
    0xAE: "XF86AudioLowerVolume",
    0xAF: "XF86AudioRaiseVolume",
    0xB0: "XF86AudioNext",
    0xB1: "XF86AudioPrev",
    0xB3: "XF86AudioPlay",
}
"""The keys that type no text on any layout."""
CODES = {name: code for code, name in NAMES.items()} | {"Page_Up": 0x21, "Page_Down": 0x22}
EXTENDED = {*range(0x21, 0x29), 0x2C, 0x2D, 0x2E, 0x5B, 0x5C, 0x5D, 0xA3, 0xA5}
"""Sent without the extended flag, these would be the keypad's keys or the left-hand ones."""

CHARACTER_NAMES = {
    " ": "space",
    "'": "apostrophe",
    ",": "comma",
    "-": "minus",
    ".": "period",
    "/": "slash",
    ";": "semicolon",
    "=": "equal",
    "+": "plus",
    "[": "bracketleft",
    "\\": "backslash",
    "]": "bracketright",
    "`": "grave",
}
CHARACTERS = {name: character for character, name in CHARACTER_NAMES.items()}
