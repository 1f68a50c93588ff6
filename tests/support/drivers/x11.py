import contextlib
import signal

import processes
from waiting import wait_for
from x11_rig import Rig
from x11_typist import Typist

SECRET = "from PySide6.QtWidgets import *; a = QApplication([]); e = QLineEdit()"
SECRET += "; e.setEchoMode(QLineEdit.EchoMode.Password); e.show(); a.exec()"


class Driver:
    """Types into mousepad. `backend` is any that works under an X server."""

    seconds = 20

    def __init__(self, rig, typist, backend="x11"):
        self.rig, self._backend = rig, backend
        self.keys, self.down, self.up = typist.keys, typist.down, typist.up
        self.daemon = self._config = self._editor = self._secret = None
        self.key_processes = []

    def begin(self, config):
        if config != self._config:
            self.kill()
            self.rig.configure(config)
            self.daemon, self._config = self.rig.daemon(self._backend), config
            self.key_processes = processes.children(self.daemon.process.pid)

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

    @property
    def listed(self):
        return self.daemon.listed

    @property
    def typed(self):
        typed = self.daemon.typed
        if typed:
            self.rig.settle(self.key_processes)
        return typed

    def stall(self):
        self.daemon.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.daemon.process.send_signal(signal.SIGCONT)

    def kill(self):
        if self.daemon:
            self.rig.end(self.daemon.process)
        self.daemon = self._config = None


@contextlib.contextmanager
def start(folder):
    with Rig(folder) as rig, contextlib.closing(Typist(rig)) as typist:
        yield Driver(rig, typist)
