"""What Windows itself knows of the focused window. None of this waits for the window's program."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import contextlib
import ctypes
import os
from collections.abc import Iterator
from ctypes import byref, sizeof
from ctypes.wintypes import DWORD, HANDLE, POINT, RECT
from pathlib import PureWindowsPath

from foretype_platform.events import Rect
from foretype_platform.windows.win32 import GUITHREADINFO, MONITORINFO, kernel32, user32

PER_MONITOR_AWARE = -3
PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
GA_ROOT, GWL_STYLE, WS_CAPTION, MONITOR_DEFAULTTONEAREST = 2, -16, 0xC00000, 2


def use_real_pixels() -> None:
    """For this thread and, where it is not yet settled, the whole process."""
    user32.SetProcessDpiAwarenessContext(HANDLE(PER_MONITOR_AWARE - 1))  # its second version
    user32.SetThreadDpiAwarenessContext(PER_MONITOR_AWARE)


def window() -> int:
    """0 while the screen is locked, and for a moment as the focus moves."""
    return int(_thread_info().hwndFocus or user32.GetForegroundWindow() or 0)


def class_of(window: int) -> str:
    """For a control built on one of Windows' own, such as a .NET text box, that one's class."""
    name = ctypes.create_unicode_buffer(256)
    user32.RealGetWindowClassW(window, name, len(name))
    return name.value


def style_of(window: int) -> int:
    return int(user32.GetWindowLongW(window, GWL_STYLE))


def process_of(window: int) -> int:
    process = DWORD()
    user32.GetWindowThreadProcessId(window, byref(process))
    return process.value


def app_of(window: int) -> str:
    if process_of(window) == os.getpid():
        return "foretype"
    path, size = ctypes.create_unicode_buffer(1024), DWORD(1024)
    with opened(process_of(window)) as process:
        kernel32.QueryFullProcessImageNameW(process, 0, path, byref(size))
    name = PureWindowsPath(path.value).stem.lower()
    return _libreoffice_part(window) if name == "soffice" else name


def _libreoffice_part(window: int) -> str:
    """One program is both the word processor and the spreadsheet, whose rules differ."""
    title = ctypes.create_unicode_buffer(512)
    user32.InternalGetWindowText(user32.GetAncestor(window, GA_ROOT), title, len(title))
    _, found, part = title.value.rpartition("LibreOffice ")
    return f"libreoffice-{part.lower()}" if found and part.isalpha() else "libreoffice"


def is_full_screen(window: int) -> bool:
    top, box = user32.GetAncestor(window, GA_ROOT), RECT()
    monitor = MONITORINFO(sizeof(MONITORINFO))
    user32.GetWindowRect(top, byref(box))
    user32.GetMonitorInfoW(user32.MonitorFromWindow(top, MONITOR_DEFAULTTONEAREST), byref(monitor))
    return style_of(top) & WS_CAPTION != WS_CAPTION and bytes(box) == bytes(monitor.rcMonitor)


def caret() -> Rect | None:
    """The system's caret, which many programs don't use."""
    info = _thread_info()
    owner, box = info.hwndCaret, info.rcCaret
    if not owner or box.bottom <= box.top:
        return None
    # The box is in the owner's own pixels, which are stretched if it knows nothing of scaling.
    ours = user32.SetThreadDpiAwarenessContext(user32.GetWindowDpiAwarenessContext(owner))
    first, last = POINT(box.left, box.top), POINT(box.right, box.bottom)
    for corner in (first, last):
        user32.ClientToScreen(owner, byref(corner))
        user32.LogicalToPhysicalPointForPerMonitorDPI(owner, byref(corner))
    user32.SetThreadDpiAwarenessContext(ours)
    return Rect(min(first.x, last.x), first.y, abs(last.x - first.x), last.y - first.y)


def _thread_info() -> GUITHREADINFO:
    info = GUITHREADINFO(sizeof(GUITHREADINFO))
    user32.GetGUIThreadInfo(0, byref(info))
    return info


@contextlib.contextmanager
def opened(process_id: int) -> Iterator[int | None]:
    process = kernel32.OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, False, process_id)
    try:
        yield process
    finally:
        if process:
            kernel32.CloseHandle(process)
