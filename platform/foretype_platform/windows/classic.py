"""Windows' own edit control, read with window messages, which Windows carries between processes."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import ctypes
from ctypes import byref
from ctypes.wintypes import DWORD

from foretype_platform.events import CONTEXT_AFTER, CONTEXT_BEFORE, FieldKind
from foretype_platform.windows import focus
from foretype_platform.windows.reading import TIMEOUT_MS, Reading, password, plain_breaks
from foretype_platform.windows.win32 import user32

ES_MULTILINE, ES_PASSWORD, ES_READONLY = 0x4, 0x20, 0x800
WM_GETTEXT, EM_GETSEL, EM_GETPASSWORDCHAR = 0x0D, 0xB0, 0xD2
SMTO_ABORTIFHUNG = 0x2
MAX_UNITS = 4_000_000
"""The control gives its text only from the start, so a caret further on costs too much a key."""


def is_edit(window: int) -> bool:
    return focus.class_of(window).lower() == "edit"


def read(window: int) -> Reading:
    """Raises TimeoutError if the program does not answer."""
    style = focus.style_of(window)
    if style & ES_PASSWORD or _ask(window, EM_GETPASSWORDCHAR):
        return password()
    first, last = DWORD(), DWORD()
    _ask(window, EM_GETSEL, byref(first), byref(last))
    start, end = first.value, last.value
    if style & ES_READONLY or end > MAX_UNITS:
        return Reading()
    buffer = (ctypes.c_uint16 * (end + CONTEXT_AFTER + 1))()
    units = memoryview(buffer)[: _ask(window, WM_GETTEXT, len(buffer), buffer)]

    def text(part: memoryview) -> str:  # a cut may halve a surrogate pair
        return plain_breaks(part.tobytes().decode("utf-16-le", "ignore"))

    return Reading(
        FieldKind.PROSE if style & ES_MULTILINE else FieldKind.LINE,
        before=text(units[max(0, start - CONTEXT_BEFORE) : start]),
        after=text(units[end:]),
        selected=start != end,
        caret=focus.caret(),
    )


def _ask(window: int, message: int, first: object = None, second: object = None) -> int:
    result = ctypes.c_size_t()
    if not user32.SendMessageTimeoutW(
        window, message, first, second, SMTO_ABORTIFHUNG, TIMEOUT_MS, byref(result)
    ):
        raise TimeoutError
    return result.value
