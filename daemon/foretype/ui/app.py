"""The daemon's windows. Calls from other threads are queued, and carried out on Qt's thread.

Each window is made, and its module imported, when it is first needed.
"""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal

from foretype import config, paths
from foretype.errors import UserError
from foretype.settings import Settings
from foretype.ui import memory, native, qt
from foretype.ui.look import Look, choose_look
from foretype.ui.menu import Action
from foretype.ui.popup import PopupWindow
from foretype.ui.sounds import Sounds
from foretype.ui.speech import Speaker, Utterance
from foretype.ui.theme import DesktopTheme
from foretype.ui.tray import Tray
from foretype.ui.watch import FileWatch
from foretype.views import BoardView, Controls, Popup, Sound, Status

if TYPE_CHECKING:
    from foretype.ui.board import BoardWindow
    from foretype.ui.dialogs import Dialogs
    from foretype.ui.notice import NoticeWindow

NO_SOUND = "Foretype can't play sounds. Check the speakers; on Linux it needs paplay or aplay."


class _Queue(QObject):
    job = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.job.connect(self._do, Qt.ConnectionType.QueuedConnection)

    def _do(self, job: Callable[[], object]) -> None:
        job()


class QtDesktop:
    """Make it on the main thread, and call `run` there."""

    def __init__(self, controls: Controls, settings: Settings) -> None:
        self._app = qt.application()
        self.can_float = qt.can_float()
        self._controls = controls
        self._settings = settings
        self._language = ""
        self._told_of_sound = False
        self._wanted_popup: Popup | None = None
        self._queue = _Queue()
        self._later = self._queue.job.emit
        self._sounds = Sounds(lambda sound: self._later(lambda: self._sound_failed(sound)))
        self._watch = FileWatch(paths.config_file())
        self._watch.changed.connect(lambda: controls.reload_settings())
        self._later(self._warm_up)

    def run(self) -> None:
        """Until `close`."""
        qt.run_loop(self._app)

    def close(self) -> None:
        self._later(self._close)

    def show_popup(self, popup: Popup | None) -> None:
        self._wanted_popup = popup
        if self.can_float:
            self._later(lambda: self._present_popup(popup))

    def show_board(self, board: BoardView | None) -> None:
        if self.can_float:
            self._later(lambda: self._present_board(board))

    def show_status(self, status: Status) -> None:
        self._language = status.language
        if qt.has_display():
            self._later(lambda: self._tray.show_status(status))

    def apply(self, settings: Settings) -> None:
        self._later(lambda: self._apply(settings))

    def open_settings(self) -> None:
        self._later(lambda: self._dialogs.open_settings())

    def show_welcome(self) -> None:
        self._later(lambda: self._dialogs.show_welcome())

    def first_run(self) -> None:
        """Welcome a new user, once. A chosen home folder means a test or a second profile."""
        if paths.home() is None and qt.has_display() and not memory.recall("welcomed"):
            memory.remember("welcomed", True)
            self.show_welcome()

    def notify(self, message: str) -> None:
        if self.can_float:
            self._later(lambda: self._notice.present(message, self._look()))
        elif qt.has_display():
            self._later(lambda: self._tray.icon.notify(message))

    def speak(self, text: str, *, whole: bool = False) -> None:
        self._later(lambda: self._speaker.say(Utterance(text, self._language, whole)))

    def play(self, sound: Sound) -> None:
        self._later(lambda: self._sounds.play(sound))

    # From here on, only on Qt's thread.

    @cached_property
    def _native(self) -> native.Native | None:
        return native.connect()

    @cached_property
    def _theme(self) -> DesktopTheme:
        theme = DesktopTheme(self._native)
        theme.changed.connect(lambda: self._apply(self._settings))
        return theme

    @cached_property
    def _popup(self) -> PopupWindow:
        return PopupWindow(self._controls.post, self._look(), composited=self._composited())

    @cached_property
    def _board(self) -> "BoardWindow":
        from foretype.ui.board import BoardWindow

        return BoardWindow(self._controls.post, self._settings.board, self._native)

    @cached_property
    def _notice(self) -> "NoticeWindow":
        from foretype.ui.notice import NoticeWindow

        return NoticeWindow(self._controls.post, self._look(), composited=self._composited())

    @cached_property
    def _dialogs(self) -> "Dialogs":
        from foretype.ui.dialogs import Dialogs

        return Dialogs(self._controls, self._theme)

    @cached_property
    def _tray(self) -> Tray:
        return Tray(lambda action: self._later(lambda: self._act(action)), self._settings)

    @cached_property
    def _speaker(self) -> Speaker:
        return Speaker(self.notify)

    def _has(self, part: str) -> bool:
        return part in vars(self)

    def _composited(self) -> bool:
        return self._native is not None and self._native.composited()

    def _look(self) -> Look:
        return choose_look(self._settings.appearance, self._theme.scheme)

    def _warm_up(self) -> None:
        if self.can_float:
            self._popup.warm_up()
        if qt.has_display():
            self._tray.apply(self._settings, self._look())

    def _present_popup(self, popup: Popup | None) -> None:
        if popup is self._wanted_popup:  # or a newer one is waiting already
            self._popup.present(popup)

    def _present_board(self, board: BoardView | None) -> None:
        if board is not None or self._has("_board"):
            self._board.present(board)

    def _apply(self, settings: Settings) -> None:
        self._settings = settings
        if self._has("_popup"):
            self._popup.set_look(self._look())
        if self._has("_board"):
            self._board.apply(settings.board)
        if self._has("_tray"):
            self._tray.apply(settings, self._look())

    def _act(self, action: Action) -> None:
        if action == "settings":
            self._dialogs.open_settings()
        elif action == "quit":
            self._controls.quit()
        elif isinstance(action, str):
            self._controls.set_paused(action == "pause")
        else:
            try:
                config.update(paths.config_file(), action)
            except UserError as error:
                self.notify(f"That was not changed. {error}")
                self._tray.apply(self._settings, self._look())  # to put the tick back
            else:
                self._controls.reload_settings()

    def _sound_failed(self, sound: Sound) -> None:
        self._app.beep()
        if sound == "help" or not self._told_of_sound:
            self._told_of_sound = True
            self.notify(NO_SOUND)

    def _close(self) -> None:
        if self._has("_board"):
            self._board.present(None)
        if self._has("_tray"):
            self._tray.icon.close()
        self._app.exit(0)


def run_settings() -> None:
    """The settings window with no daemon, until it is closed. Raises UserError with no display."""
    from foretype.ui.dialogs import Dialogs

    app = qt.application()
    if not qt.has_display():
        raise UserError(f"there is no display for the settings window; edit {paths.config_file()}")
    dialogs = Dialogs(None, DesktopTheme(native.connect()))
    dialogs.open_settings()
    app.setQuitOnLastWindowClosed(True)
    qt.interrupt_quits(app)
    qt.run_loop(app)
