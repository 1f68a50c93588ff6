"""Switches alone write and correct a sentence in a real editor."""

import time

import pytest

from waiting import wait_for
from x11_seat import seated

pytestmark = pytest.mark.switch

COMMON = "[switches]\nignore_repeats_ms = 0\nloops = 10\n"
ONE = COMMON + 'select = "space"\ninterval_ms = 250\nfirst_delay_ms = 250\n'
TWO = COMMON + 'select = "Button2"\nstep = "Return"\nmethod = "step"\n'


class Person:
    def __init__(self, desk, app, select, step=None):
        self._desk, self._app, self._select, self._step = desk, app, select, step

    def find(self, label):
        rows = self._desk.daemon.board["rows"]
        places = [(r, c) for r, row in enumerate(rows) for c, _ in enumerate(row)]
        return next(((r, c) for r, c in places if rows[r][c]["label"] == label), None)

    def choose(self, label, text):
        row, column = wait_for(lambda: self.find(label))
        self.press_at(row, None)
        self.press_at(row, column)
        wait_for(self._app.text, text)

    def press_at(self, row, column, leaving=False):
        wanted = (row, column, leaving)
        while self._step and (before := self.highlight()) != wanted:
            self._step()
            wait_for(lambda: self.highlight() != before)
        wait_for(self.highlight, wanted)
        self._select()
        wait_for(lambda: self.highlight() != wanted)

    def highlight(self):
        board = self._desk.daemon.board
        return board["row"], board["column"], board["leaving"]

    def write(self, word, before):
        """Letter by letter, until the word is offered."""
        for typed, letter in enumerate(word, 1):
            self.await_list()
            if self.find(word):
                return self.choose(word, f"{before}{word} ")
            self.choose(letter, before + word[:typed])
        pytest.fail(f"{word} was never offered")

    def await_list(self):
        time.sleep(0.2)  # the board changes a moment after the text
        wait_for(lambda: self._desk.daemon.board["rows"][0][0]["label"])


@pytest.mark.parametrize("config", [ONE, TWO], ids=["one", "two"])
def test_switches_write_and_correct_a_sentence(tmp_path, config):
    with seated(tmp_path, config) as desk, desk.using("mousepad") as app:
        if config == ONE:
            person = Person(desk, app, lambda: desk.typist.keys("space"))
        else:
            click = lambda: desk.rig.run("xdotool", "click", 2)  # noqa: E731
            person = Person(desk, app, click, lambda: desk.typist.keys("Return"))
        person.write("Thank", "")
        person.press_at(4, None)  # the wrong row
        person.press_at(4, None, leaving=True)
        person.await_list()
        person.choose("q", "Thank q")
        person.await_list()
        person.choose("Backspace", "Thank ")
        person.write("you", "Thank ")
        person.await_list()
        person.choose(".", "Thank you.")
        assert desk.rig.active_window() == app.window
        assert desk.typist.keys_down() == []
