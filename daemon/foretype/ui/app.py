"""The daemon's windows. Other threads' calls are queued, and carried out on Qt's thread."""

import logging
from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import QObject, Qt, Signal

from foretype import paths
from foretype.settings import Settings
from foretype.ui import qt
from foretype.ui.look import choose_look
from foretype.ui.popup import PopupWindow
from foretype.ui.watch import FileWatch
from foretype.views import BoardView, Controls, Popup, Sound, Status


class _Queue(QObject):
    job = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.job.connect(self._do, Qt.ConnectionType.QueuedConnection)

    def _do(self, job: Callable[[], object]) -> None:
        job()


class QtDesktop:
    def __init__(self, controls: Controls, settings: Settings) -> None:
        self._app = qt.application()
        self._controls = controls
        self._settings = settings
        self._queue = _Queue()
        self._later = self._queue.job.emit
        self._watch = FileWatch(paths.config_file())
        self._watch.changed.connect(lambda: controls.reload_settings())
        self.can_float = qt.can_float()
        if self.can_float:
            self._later(lambda: self._popup.warm_up())

    @cached_property
    def _popup(self) -> PopupWindow:
        look = choose_look(self._settings.appearance, "light")
        return PopupWindow(self._controls.post, look, composited=False)

    def run(self) -> None:
        qt.run_loop(self._app)

    def show_popup(self, popup: Popup | None) -> None:
        if self.can_float:
            self._later(lambda: self._popup.present(popup))

    def show_board(self, board: BoardView | None) -> None: ...

    def show_status(self, status: Status) -> None: ...

    def apply(self, settings: Settings) -> None: ...

    def open_settings(self) -> None: ...

    def show_welcome(self) -> None: ...

    def first_run(self) -> None: ...

    def notify(self, message: str) -> None:
        logging.getLogger(__name__).warning(message)

    def speak(self, text: str) -> None: ...

    def play(self, sound: Sound) -> None: ...

    def close(self) -> None:
        self._later(lambda: self._app.exit(0))
