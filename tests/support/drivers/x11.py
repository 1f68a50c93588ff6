import contextlib

import processes
from drivers import watching
from waiting import wait_for
from x11_rig import Rig
from x11_typist import Typist

SECRET = "from PySide6.QtWidgets import *; a = QApplication([]); e = QLineEdit()"
SECRET += "; e.setEchoMode(QLineEdit.EchoMode.Password); e.show(); a.exec()"


class Driver(watching.Driver):
    """Types into mousepad. `backend` is any that works under an X server."""

    def __init__(self, rig, typist, backend="x11"):
        self.rig, self._backend = rig, backend
        self.keys, self.down, self.up = typist.keys, typist.down, typist.up
        self._editor = self._secret = None
        self.key_processes = []

    def launch(self, config):
        self.rig.configure(config)
        daemon = self.rig.daemon(self._backend)
        self.key_processes = processes.children(daemon.process.pid)
        return daemon

    def end(self, process):
        self.rig.end(process)

    def open(self, kind):
        if self._secret:
            self._secret = self.rig.end(self._secret)
        if kind == "secret":
            self._secret = self.rig.start("python", "-c", SECRET)
        else:
            self._editor = self._editor or self.rig.open("mousepad")
            if self.rig.active_window() != self._editor.window:
                self._editor.activate()
            self.keys("Ctrl+a", "Delete")
            wait_for(self.text, "", self.seconds)
        wait_for(lambda: self.daemon.field, kind, self.seconds)

    def text(self):
        return self._editor.text()

    def settle(self):
        self.rig.settle(self.key_processes)


@contextlib.contextmanager
def start(folder):
    with Rig(folder) as rig, contextlib.closing(Typist(rig)) as typist:
        yield Driver(rig, typist)
