"""The windows that take the focus: settings, switch set-up and the welcome."""

from functools import cached_property

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from foretype import paths
from foretype.ui import placement, qt
from foretype.ui.dialogs.settings_window import SettingsWindow
from foretype.ui.dialogs.store import Store
from foretype.ui.dialogs.style import dress
from foretype.ui.dialogs.switch_setup import SwitchSetup
from foretype.ui.dialogs.welcome import Welcome
from foretype.ui.look import Look, choose_look
from foretype.ui.theme import DesktopTheme
from foretype.views import Controls


class Dialogs:
    """`controls` is None when no daemon is running."""

    def __init__(self, controls: Controls | None, theme: DesktopTheme) -> None:
        self._controls = controls
        self._theme = theme
        self._store = Store(paths.config_file(), controls)
        self._windows: dict[QWidget, Look] = {}
        self._store.changed.connect(lambda: self._dress())
        theme.changed.connect(lambda: self._dress())
        QGuiApplication.primaryScreen().availableGeometryChanged.connect(lambda _: self._fit())

    def open_settings(self) -> None:
        if qt.has_display():
            self._store.reload()
            self._dress(self.settings_window)
            self.settings_window.showNormal()
            self.settings_window.raise_()
            self.settings_window.activateWindow()

    def show_welcome(self) -> None:
        if qt.has_display():
            self._dress(self.welcome)
            self.welcome.show()

    @cached_property
    def settings_window(self) -> SettingsWindow:
        return SettingsWindow(self._store, self._controls)

    @cached_property
    def welcome(self) -> Welcome:
        welcome = Welcome(self._store, self._controls)
        welcome.settings_wanted.connect(lambda: self.open_settings())
        welcome.switches_wanted.connect(
            lambda: SwitchSetup(welcome, self._store, self._controls).open()
        )
        return welcome

    def _fit(self) -> None:
        """The board may have just appeared, and not every window manager moves windows off it."""
        for window in filter(QWidget.isVisible, self._windows):
            frame = window.frameGeometry()
            fitted = placement.inside(frame, window.screen().availableGeometry())
            if fitted != frame and not window.isMaximized():
                window.resize(fitted.size() - (frame.size() - window.size()))
                window.move(fitted.topLeft())

    def _dress(self, *new: QWidget) -> None:
        look = choose_look(self._store.settings.appearance, self._theme.scheme)
        for window in (*self._windows, *new):
            if self._windows.get(window) != look:
                self._windows[window] = look
                dress(window, look)
