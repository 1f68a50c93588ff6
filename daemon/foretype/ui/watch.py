"""Tells when config.toml has been saved, with no polling."""

import contextlib
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

SETTLE_MS = 150  # editors empty the file or move it aside before they write


class FileWatch(QObject):
    """A file that is gone or empty, as after a failed save, is no change: defaults may be laxer."""

    changed = Signal()

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        with contextlib.suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._settle = QTimer(self)
        self._settle.setSingleShot(True)
        self._settle.setInterval(SETTLE_MS)
        self._settle.timeout.connect(self._look)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._stir)
        self._watcher.directoryChanged.connect(self._stir)
        self._watch()
        self._seen = self._stamp()

    def _stir(self, _path: str) -> None:
        self._settle.start()

    def _look(self) -> None:
        self._watch()
        stamp = self._stamp()
        if stamp is not None and stamp != self._seen:
            self._seen = stamp
            self.changed.emit()

    def _watch(self) -> None:
        """The folders too, and afresh: a watch on a file ends when an editor replaces it."""
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        with contextlib.suppress(OSError, RuntimeError):  # a loop of links
            for path in {self._path, self._path.resolve()}:
                self._watcher.addPath(str(next(p for p in path.parents if p.exists())))
                if path.exists():
                    self._watcher.addPath(str(path))

    def _stamp(self) -> tuple[int, ...] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return (
            (status.st_ino, status.st_size, status.st_ctime_ns, status.st_mtime_ns)
            if status.st_size
            else None
        )
