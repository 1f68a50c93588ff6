"""What the windows need from Windows and Qt doesn't offer."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import atexit
import ctypes
import winreg
from collections.abc import Callable
from ctypes import wintypes

from PySide6.QtCore import QAbstractNativeEventFilter, QByteArray, QCoreApplication, QRect
from PySide6.QtWidgets import QWidget

from foretype_platform.windows.win32 import GUITHREADINFO, user32

_PERSONALIZE = r"Software\Microsoft\Windows\CurrentVersion\Themes\Personalize"
_SPI_GETHIGHCONTRAST, _SPI_SETSCREENSAVESECURE, _SPIF_SAVE_AND_TELL = 0x42, 0x77, 3
_ABM_NEW, _ABM_REMOVE, _ABM_SETPOS, _ABE_TOP, _ABE_BOTTOM = 0, 1, 3, 1, 3
_WM_SETTINGCHANGE, _WM_APP, _GUI_INMENUMODE = 0x1A, 0x8000, 4


class _HighContrast(ctypes.Structure):
    _fields_ = (("size", wintypes.UINT), ("flags", wintypes.DWORD), ("scheme", wintypes.LPWSTR))


class _AppBar(ctypes.Structure):
    _fields_ = (
        ("size", wintypes.DWORD),
        ("window", wintypes.HWND),
        ("message", wintypes.UINT),
        ("edge", wintypes.UINT),
        ("box", wintypes.RECT),
        ("parameter", wintypes.LPARAM),
    )


class _SettingsFilter(QAbstractNativeEventFilter):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__()
        self._changed = changed

    def nativeEventFilter(self, kind: QByteArray | object, message: int) -> tuple[bool, int]:
        if wintypes.MSG.from_address(int(message)).message == _WM_SETTINGCHANGE:
            self._changed()
        return False, 0


class Win32:
    def __init__(self) -> None:
        self._owner = QWidget()  # never shown: the shell wants a window for each strip
        self._bar: _AppBar | None = None
        atexit.register(self.release)

    def composited(self) -> bool:
        return True

    def on_theme_change(self, changed: Callable[[], None]) -> None:
        self._filter = _SettingsFilter(changed)
        if app := QCoreApplication.instance():
            app.installNativeEventFilter(self._filter)

    def font_name(self) -> str:
        return ""

    def theme_name(self) -> str:
        contrast = _HighContrast(ctypes.sizeof(_HighContrast))
        user32.SystemParametersInfoW(_SPI_GETHIGHCONTRAST, contrast.size, ctypes.byref(contrast), 0)
        if contrast.flags & 1:
            return "high contrast"
        try:
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, _PERSONALIZE) as key:
                return "light" if winreg.QueryValueEx(key, "AppsUseLightTheme")[0] else "dark"
        except OSError:
            return ""

    def reserve(self, strip: QRect, *, top: bool) -> None:
        self.release()
        box = wintypes.RECT(strip.left(), strip.top(), strip.right() + 1, strip.bottom() + 1)
        edge = _ABE_TOP if top else _ABE_BOTTOM
        self._bar = _AppBar(ctypes.sizeof(_AppBar), int(self._owner.winId()), _WM_APP, edge, box)
        for message in (_ABM_NEW, _ABM_SETPOS):
            ctypes.windll.shell32.SHAppBarMessage(message, ctypes.byref(self._bar))

    def release(self) -> None:
        if self._bar is not None:
            ctypes.windll.shell32.SHAppBarMessage(_ABM_REMOVE, ctypes.byref(self._bar))
            self._bar = None


def has_menu_open(thread: int) -> bool:
    state = GUITHREADINFO(ctypes.sizeof(GUITHREADINFO))
    user32.GetGUIThreadInfo(thread, ctypes.byref(state))
    return bool(state.flags & _GUI_INMENUMODE)


def stop_screen_saver_locking() -> bool:
    set_parameter = user32.SystemParametersInfoW
    return bool(set_parameter(_SPI_SETSCREENSAVESECURE, 0, None, _SPIF_SAVE_AND_TELL))
