"""The few things that each window system does in its own way."""

import sys
from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QRect
from PySide6.QtGui import QGuiApplication


class Native(Protocol):
    def composited(self) -> bool:
        """Whether windows can be partly transparent."""

    def theme_name(self) -> str: ...

    def font_name(self) -> str:
        """Such as `Cantarell 11`. Empty where Qt knows the desktop's font already."""

    def on_theme_change(self, changed: Callable[[], None]) -> None: ...

    def reserve(self, strip: QRect, *, top: bool) -> None:
        """Keep other windows off a strip at the top or bottom, given in real pixels."""

    def release(self) -> None: ...


def connect() -> Native | None:
    if sys.platform == "win32":
        from foretype.ui.win32 import Win32

        return Win32()
    if QGuiApplication.platformName() != "xcb":
        return None
    from foretype.ui import x11

    return x11.connect()
