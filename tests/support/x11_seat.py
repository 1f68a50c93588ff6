"""A user at the X11 rig, with a daemon that has the fixed word list."""

import processes
from waiting import wait_for

SECONDS = 20


class Seat:
    def __init__(self, rig, typist, command=("x11",)):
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
        (self.key_process,) = processes.children(self.daemon.process.pid)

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
            wait_for(lambda: self.daemon.field, "prose", SECONDS)
            self.keys("Ctrl+a", "Delete")
        self.holds("")
        wait_for(lambda: self.daemon.typed, 0, SECONDS)

    def holds(self, text):
        wait_for(self.app.text, text, SECONDS)

    def offered(self, word, typed):
        """Wait for a list with `word`, made for `typed` letters. Gives the key that picks it."""

        def slots():
            entries = (self.daemon.popup or {}).get("entries", [])
            return [(entry["text"], entry["typed"]) for entry in entries]

        wait_for(lambda: (word, typed) in slots(), seconds=SECONDS)
        wait_for(lambda: self._command[0] != "run" or self.daemon.is_painted, seconds=SECONDS)
        key = f"F{slots().index((word, typed)) + 1}"
        self.settle()
        return key

    def type_for(self, text, word):
        """Type `text`, which ends in the start of `word`. Gives the key that picks it."""
        self.typist.type(text)
        return self.offered(word, len(text.split()[-1]))

    def settle(self):
        self.rig.settle([self.daemon.process.pid, self.key_process])
