import contextlib
import tomllib

from foretype import config_check
from foretype.scripts.session import Session
from foretype_platform.events import Claim
from word_list import WordList


class Driver:
    seconds = 0

    def begin(self, config):
        self._session = Session(WordList(), config_check.check(tomllib.loads(config)))
        self.open, self.down, self.up = self._session.focus, self._session.down, self._session.up

    def keys(self, *chords):
        gate = self._session.backend.gate
        for chord in chords:
            self._session.key(chord)
            if gate.deadline is not None:
                gate.tick(gate.deadline)
        self._session.wait(100)

    def text(self):
        return self._session.text

    @property
    def listed(self):
        return self._session.suggestions

    @property
    def typed(self):
        return self._session.popup.entries[0].typed

    def stall(self):
        self._session.settle = self._session.wait = lambda *_: None

    def resume(self):
        del self._session.settle, self._session.wait

    def kill(self):
        self.stall()
        self._session.backend.gate.claim = Claim()


@contextlib.contextmanager
def start(folder):
    yield Driver()
