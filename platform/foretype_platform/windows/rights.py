"""Integrity levels. Windows keeps our hooks and our typing from a program with a higher one."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import os
from ctypes import byref, c_void_p, sizeof
from ctypes.wintypes import DWORD, HANDLE

from foretype_platform.windows import focus
from foretype_platform.windows.win32 import advapi32, kernel32

TOKEN_QUERY, TOKEN_INTEGRITY_LEVEL = 0x8, 25
ADMINISTRATOR, PROTECTED = 0x3000, 0x5000


def is_above_us(window: int) -> bool:
    return level_of(focus.process_of(window)) > level_of(os.getpid())


def level_of(process_id: int) -> int:
    """The highest for a process that we may not even ask."""
    token, label = HANDLE(), (c_void_p * 16)()  # it starts with a pointer to the level's SID
    with focus.opened(process_id) as process:
        if process and advapi32.OpenProcessToken(process, TOKEN_QUERY, byref(token)):
            room = (label, sizeof(label), byref(DWORD()))
            advapi32.GetTokenInformation(token, TOKEN_INTEGRITY_LEVEL, *room)
            kernel32.CloseHandle(token)
    return int(advapi32.GetSidSubAuthority(label[0], 0)[0]) if label[0] else PROTECTED
