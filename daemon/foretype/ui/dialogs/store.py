"""The settings as the dialogs see them. config.toml stays the single source."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from foretype import config
from foretype.errors import UserError
from foretype.settings import Settings
from foretype.ui.menu import Changes
from foretype.ui.watch import FileWatch
from foretype.views import Controls
from foretype_engine.errors import EngineError


class Store(QObject):
    """`changed` follows a refused change too, so that each control shows what is in force."""

    changed = Signal()

    def __init__(self, path: Path, controls: Controls | None = None) -> None:
        super().__init__()
        self.path = path
        self.settings = Settings()
        self.problem = ""
        self.broken = False
        self._controls = controls
        self._watch = FileWatch(path)
        self._watch.changed.connect(self._saved)
        self.reload()

    def reload(self) -> None:
        self.problem = ""
        self._saved()

    def change(self, changes: Changes, check: Callable[[], object] = lambda: None) -> bool:
        """`check` may refuse it by raising, as when it names a file that can't be used."""
        try:
            check()
            self.settings, self.problem = config.update(self.path, changes), ""
        except config.SettingError as error:
            self.problem = f"Not changed. {error.brief}"
        except (UserError, EngineError) as error:
            self.problem = f"Not changed. {error}"
        except OSError as error:
            self.problem = f"Not changed. {error.filename}: {error.strerror}"
        else:
            if self._controls:
                self._controls.reload_settings()
        self.changed.emit()
        return not self.problem

    def _saved(self) -> None:
        try:
            self.settings = config.load(self.path)
        except UserError as error:
            self.problem, self.broken = str(error), True
        else:
            self.problem, self.broken = "" if self.broken else self.problem, False
        self.changed.emit()
