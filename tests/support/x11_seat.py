"""A daemon on the X11 rig, and a person at its keyboard."""

import contextlib

import processes
from waiting import wait_for
from x11_rig import Rig
from x11_typist import Typist

SECONDS = 30
WHOLE = ("run", "--engine", "embedded")
LIGHT = ("x11",)
"""With the fixed word list and no windows."""


@contextlib.contextmanager
def seated(folder, config="", command=WHOLE, desktop=Rig):
    with desktop(folder) as rig, contextlib.closing(Typist(rig)) as typist:
        seat = Seat(rig, typist, command)
        seat.begin(config)
        yield seat


class Seat:
    def __init__(self, rig, typist, command):
        self.rig, self.typist, self.keys = rig, typist, typist.keys
        self.daemon = self.app = self._config = None
        self._command = command
        self._apps = {}

    def begin(self, config=""):
        if config != self._config or self.daemon.process.poll() is not None:
            if self.daemon:
                self.rig.end(self.daemon.process)
            self.rig.configure(config)
            self.daemon, self._config = self.rig.daemon(*self._command), config
            self.find_key_process()

    def find_key_process(self):
        (self.key_process,) = processes.key_processes(self.daemon.process.pid)

    @contextlib.contextmanager
    def using(self, name, kind="prose", **options):
        """A new run of the application."""
        self.app = app = self.rig.open(name, **options)
        try:
            self.wait_for_field(kind)
            yield app
        finally:
            app.close()

    def wait_for_field(self, kind):
        self.settle()
        wait_for(lambda: self.daemon.field, kind)

    def use(self, name, **options):
        """Focus the application, started if need be, with its field emptied."""
        if name not in self._apps:
            self._apps[name] = self.rig.open(name, **options)
        self.app = self._apps[name]
        if self.rig.active_window() != self.app.window:
            self.app.activate()
        wait_for(lambda: self.daemon.status["app"].endswith(name), seconds=SECONDS)
        self.clear()
        return self.app

    def close(self, name):
        self._apps.pop(name).close()

    def clear(self):
        if self.daemon.status["app"] == "xterm":
            self.keys(*["BackSpace"] * len(self.app.text()))
        else:
            self.wait_for_field("prose")
            self.keys("Ctrl+a", "Delete")
        self.holds("")
        wait_for(lambda: self.daemon.typed, 0, SECONDS)

    def holds(self, text):
        wait_for(self.app.text, text, SECONDS)

    def entries(self, typed):
        """What is on the screen, if it was made for `typed` letters."""
        popup = self.daemon.popup
        is_seen = self._command == LIGHT or (self.daemon.is_painted and popup is self.daemon.popup)
        return [e for e in popup["entries"] if e["typed"] == typed] if popup and is_seen else []

    def offered(self, word, typed):
        """Wait for a list with `word`, made for `typed` letters. Gives the key that picks it."""
        keys = wait_for(lambda: [e["label"] for e in self.entries(typed) if e["text"] == word])
        self.settle()
        return keys[0]

    def pick(self, text, word):
        self.keys(self.type_for(text, word))

    def type_for(self, text, word):
        """Type `text`, which ends in the start of `word`. Gives the key that picks it."""
        self.typist.type(text)
        return self.offered(word, len(text.split()[-1]))

    def settle(self):
        self.rig.settle([self.key_process])
