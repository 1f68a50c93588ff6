import contextlib
import signal

import pytest

import wine as rig
from waiting import wait_for
from watched_daemon import Watched


class Driver:
    """Types into edit controls under Wine. xdotool's keys reach Wine as a keyboard's do."""

    seconds = 20

    def __init__(self, wine, agent):
        self.wine, self.agent = wine, agent
        self.daemon = self._config = None

    def begin(self, config):
        if config != self._config:
            self.kill()
            (self.wine.folder / "config.toml").write_text(config)
            home = rig.on_z(self.wine.folder)
            process = self.wine.start(
                rig.PYTHON, "-m", "watched_daemon", "windows", FORETYPE_HOME=home
            )
            self.daemon, self._config = Watched(process), config

    def open(self, kind):
        for name in ("line", kind):  # by way of another field, so that this one is new
            self.agent.set_text(name, "")
            self.agent.focus(name)
            wait_for(lambda: self.daemon.field, name, self.seconds)

    def keys(self, *chords):
        names = [hex(ord(chord)) if len(chord) == 1 else chord for chord in chords]
        self.wine.outside("xdotool", "key", "--delay", "2", *names)

    def down(self, name):
        self.wine.outside("xdotool", "keydown", name)

    def up(self, name):
        self.wine.outside("xdotool", "keyup", name)

    def text(self):
        return self.agent.text("prose")

    @property
    def listed(self):
        return self.daemon.listed

    @property
    def typed(self):
        return self.daemon.typed

    def stall(self):
        self.daemon.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.daemon.process.send_signal(signal.SIGCONT)

    def kill(self):
        if self.daemon:
            self.daemon.process.kill()
            self.daemon.process.wait()
        self.daemon = self._config = None


@contextlib.contextmanager
def start(folder):
    if not rig.is_installed():
        pytest.skip("run tests/rigs/windows.sh")
    with rig.started() as wine:
        yield Driver(wine, rig.Agent(wine))
