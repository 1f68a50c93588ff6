import contextlib

import pytest

import wine as rig
from drivers import watching
from waiting import wait_for
from watched_daemon import Watched


class Driver(watching.Driver):
    """Types into edit controls under Wine. xdotool's keys reach Wine as a keyboard's do."""

    def __init__(self, wine, agent):
        self.wine, self.agent = wine, agent

    def launch(self, config):
        (self.wine.folder / "config.toml").write_text(config)
        command = (rig.PYTHON, "-m", "watched_daemon", "windows")
        return Watched(self.wine.start(*command, FORETYPE_HOME=rig.on_z(self.wine.folder)))

    def end(self, process):
        process.kill()
        process.wait()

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

    def settle(self):
        self.wine.settle()


@contextlib.contextmanager
def start(folder):
    if not rig.is_installed():
        pytest.skip("run tests/rigs/windows.sh")
    with rig.started() as wine:
        yield Driver(wine, rig.Agent(wine))
