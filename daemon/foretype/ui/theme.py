"""Follows the desktop's font and its light, dark or high-contrast theme, wherever it keeps them."""

import os
import re
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import platformdirs
from PySide6.QtCore import SLOT, QObject, QTimer, Signal, Slot
from PySide6.QtGui import QFont, QGuiApplication

from foretype.ui.look import Scheme
from foretype.ui.native import Native

SETTLE_MS = 200  # one change of theme changes several settings
PATIENCE_S = 3
_PORTAL = ("/org/freedesktop/portal/desktop", "org.freedesktop.portal.Settings")


class DesktopTheme(QObject):
    """Asks on another thread, as a desktop may be slow to answer, and again only when told to."""

    changed = Signal()
    _found = Signal(str)

    def __init__(self, native: Native | None) -> None:
        super().__init__()
        self._native = native
        self._asking: threading.Thread | None = None
        self._found.connect(self._take)
        self._settle = QTimer(self)
        self._settle.setSingleShot(True)
        self._settle.setInterval(SETTLE_MS)
        self._settle.timeout.connect(self._ask)
        self.scheme: Scheme = _named(os.environ.get("GTK_THEME", "")) or _palette_scheme()
        if native:
            native.on_theme_change(self.stir)
        if sys.platform == "linux":
            self._listen()
        self._ask()

    @Slot()
    def stir(self) -> None:
        self._settle.start()

    def _listen(self) -> None:
        from PySide6.QtDBus import QDBusConnection

        bus = QDBusConnection.sessionBus()
        slot: Any = SLOT("stir()")  # PySide's stubs ask for bytes here, and it takes only text
        bus.connect("", *_PORTAL, "SettingChanged", self, slot)
        bus.connect("", "", "ca.desrt.dconf.Writer", "Notify", self, slot)

    def _ask(self) -> None:
        if self._asking and self._asking.is_alive():
            self.stir()
            return
        name = self._native.theme_name() if self._native else ""
        self._follow_font(self._native.font_name() if self._native else "")
        self._asking = threading.Thread(target=self._consult, args=(name,))
        self._asking.start()

    def _follow_font(self, name: str) -> None:
        if found := re.fullmatch(r"(.+?),? ([1-9]\d?(\.\d+)?)", name):
            font = QFont(found[1])
            font.setPointSizeF(float(found[2]))
            QGuiApplication.setFont(font)
            self.changed.emit()

    def _consult(self, name: str) -> None:
        self._found.emit(next(filter(None, _opinions(name)), ""))

    def _take(self, found: Scheme) -> None:
        scheme = found or _palette_scheme()
        if scheme != self.scheme:
            self.scheme = scheme
            self.changed.emit()


def _opinions(theme_name: str) -> Iterator[Scheme | None]:
    """The most deliberate choice first. GNOME keeps its theme's name when it turns dark."""
    yield _named(os.environ.get("GTK_THEME", ""))
    if sys.platform != "linux" or _named(theme_name) == "high-contrast":
        yield _named(theme_name)
        return
    if _portal("contrast") == 1 or _gsetting("a11y.interface", "high-contrast") == "true":
        yield "high-contrast"
    preferences: dict[object, Scheme] = {1: "dark", 2: "light"}
    yield preferences.get(_portal("color-scheme"))
    yield _named(_gsetting("interface", "color-scheme").replace("default", ""))
    yield _named(theme_name)
    yield _from_gtk_file(platformdirs.user_config_path("gtk-3.0") / "settings.ini")
    if (named := _named(_gsetting("interface", "gtk-theme"))) != "light":  # light is its default
        yield named


def _named(theme: str) -> Scheme | None:
    if "contrast" in theme.lower():
        return "high-contrast"
    if "dark" in theme.lower():
        return "dark"
    return "light" if theme else None


def _palette_scheme() -> Scheme:
    return "dark" if QGuiApplication.palette().window().color().lightness() < 128 else "light"


def _portal(key: str) -> object:
    from PySide6.QtDBus import QDBus, QDBusConnection, QDBusMessage, QDBusVariant

    call = QDBusMessage.createMethodCall("org.freedesktop.portal.Desktop", *_PORTAL, "Read")
    call.setArguments(["org.freedesktop.appearance", key])
    call.setAutoStartService(False)
    reply = QDBusConnection.sessionBus().call(call, QDBus.CallMode.Block, PATIENCE_S * 1000)
    value = next(iter(reply.arguments()), None)
    while isinstance(value, QDBusVariant):
        value = value.variant()
    return value if isinstance(value, int) else None


def _gsetting(schema: str, key: str) -> str:
    command = ["gsettings", "get", f"org.gnome.desktop.{schema}", key]
    try:
        answer = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return answer.stdout.strip("'\n")


def _from_gtk_file(path: Path) -> Scheme | None:
    try:
        text = path.read_text("utf-8", "replace")
    except OSError:
        return None
    if re.search(r"(?mi)^gtk-application-prefer-dark-theme\s*=\s*(1|true)", text):
        return "dark"
    name = re.search(r"(?m)^gtk-theme-name\s*=(.*)", text)
    return _named(name[1].strip()) if name else None
