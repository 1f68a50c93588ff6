"""The tray icon on Linux."""

from collections.abc import Callable

from PySide6.QtDBus import QDBusConnection, QDBusServiceWatcher
from PySide6.QtGui import QActionGroup, QCursor
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from foretype.ui.icon import icon
from foretype.ui.look import Look
from foretype.ui.menu import Action, Item

PANEL = "org.kde.StatusNotifierWatcher"


class QtTray:
    def __init__(self, act: Callable[[Action], None]) -> None:
        self._act = act
        self._items: tuple[Item, ...] = ()
        self._drawn: tuple[Item, ...] = ()
        self._state = self._tip = ""
        self.menu = QMenu()
        self.menu.setWindowTitle("Foretype menu")
        self.menu.aboutToShow.connect(self._draw)
        self._icon = self._make_icon()
        # Qt follows an XEmbed tray as it comes and goes. But it chooses between that kind and
        # the D-Bus kind only when an icon is made, and at log-in we may start before the panel.
        self._watcher = QDBusServiceWatcher(
            PANEL,
            QDBusConnection.sessionBus(),
            QDBusServiceWatcher.WatchModeFlag.WatchForRegistration,
        )
        self._watcher.serviceRegistered.connect(lambda _: self._move_to_bus())

    def show(self, state: str, tip: str, items: tuple[Item, ...]) -> None:
        self._items = items
        if not self.menu.isVisible():  # an open menu must not change under the pointer
            self._draw()
        if (state, tip) != (self._state, self._tip):
            self._state, self._tip = state, tip
            self._dress()

    def set_look(self, look: Look) -> None:
        """For XEmbed trays. The other kind draws the menu itself."""
        colours = look.colours
        self.menu.setStyleSheet(f"""
            QMenu {{ background: {colours.paper}; color: {colours.text}; padding: 4px;
                font-size: {look.points}pt; border: 1px solid {colours.border} }}
            QMenu::item {{ padding: 5px 24px 5px 8px; border-radius: 4px }}
            QMenu::item:selected {{ background: {colours.accent}; color: {colours.on_accent} }}
            QMenu::item:disabled {{ background: {colours.paper}; color: {colours.muted} }}
            QMenu::separator {{ background: {colours.key_edge}; height: 1px; margin: 4px }}
        """)

    def notify(self, message: str) -> None:
        self._icon.showMessage("Foretype", message)

    def close(self) -> None:
        self._icon.hide()

    def _make_icon(self) -> QSystemTrayIcon:
        tray = QSystemTrayIcon()
        tray.setContextMenu(self.menu)
        tray.activated.connect(self._clicked)
        return tray

    def _dress(self) -> None:
        self._icon.setIcon(icon(self._state))
        self._icon.setToolTip(self._tip.replace("<", "‹"))  # or it could be taken for markup
        self._icon.show()

    def _move_to_bus(self) -> None:
        self._watcher.removeWatchedService(PANEL)  # this kind joins a restarted panel by itself
        self._icon.hide()
        self._icon = self._make_icon()
        self._dress()

    def _clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self.menu.popup(QCursor.pos())

    def _draw(self) -> None:
        if self._items != self._drawn:
            self._drawn = self._items
            self.menu.clear()
            for old in (*self.menu.findChildren(QMenu), *self.menu.findChildren(QActionGroup)):
                old.deleteLater()
            self._fill(self.menu, self._items)

    def _fill(self, menu: QMenu, items: tuple[Item, ...]) -> None:
        group = QActionGroup(menu)
        for item in items:
            label = item.label.replace("&", "&&")
            if not label:
                menu.addSeparator()
                group = QActionGroup(menu)
            elif item.children:
                submenu = QMenu(label, menu)
                menu.addMenu(submenu)
                self._fill(submenu, item.children)
            else:
                entry = menu.addAction(label)
                entry.setEnabled(item.action is not None)
                entry.setCheckable(item.checked is not None)
                entry.setChecked(bool(item.checked))
                entry.triggered.connect(lambda _=False, item=item: self._chosen(item))
                if item.radio:
                    group.addAction(entry)

    def _chosen(self, item: Item) -> None:
        self._drawn = ()  # Qt has moved the tick itself, whether or not the change is made
        if item.action is not None:
            self._act(item.action)
