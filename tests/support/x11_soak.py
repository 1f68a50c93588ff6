"""Random writing in two editors through the whole daemon, checked against what was meant."""

import random
import time

from waiting import wait_for

# A key that the daemon answers late goes to the editor, so these are keys that it ignores.
CONFIG = '[keys]\npick = ["F2", "F4", "F7", "F9", "F12"]\n'
LAYOUTS = ("us", "de", "gb", "fr")
WORDS = """
    about before could different enough family government however important just know little
    morning never other people question really something together usually very water you zero
""".split()  # noqa: SIM905
PAGE = 1500
"""An editor is emptied at this many characters, which keeps reading it back cheap."""


class Soak:
    """`gap` is the seconds between keys. `step` raises AssertionError at the first wrong text."""

    def __init__(self, seat, seed, gap):
        """The seat's daemon must have CONFIG."""
        self.keys = self.picks = self.late = 0
        self._seat, self._typist, self._gap = seat, seat.typist, gap
        self._random = random.Random(seed)
        self._editors = [seat.rig.open("mousepad") for _ in range(2)]
        self._texts = dict.fromkeys(self._editors, "")
        self._write()
        self._wait_for_field()

    def step(self):
        actions = {self._write: 40, self._pick: 40, self._correct: 10, self._change_window: 4}
        actions[self._change_layout] = 1
        self._random.choices(list(actions), actions.values())[0]()
        if len(self._text) > PAGE:
            self._typist.keys("Ctrl+a", "Delete")
            self._expect("")

    def finish(self):
        for editor, text in self._texts.items():
            wait_for(editor.text, text)
        assert not self._typist.keys_down()

    @property
    def _text(self):
        return self._texts[self._editors[-1]]

    def _write(self):
        words = " ".join(self._random.choices(WORDS, k=self._random.randint(1, 4)))
        text = words.capitalize() + ", " if self._random.random() < 0.3 else words + " "
        self._roll(text)
        self._expect(self._text + text)

    def _correct(self):
        self._roll("tpy")
        self._press("BackSpace", "BackSpace", "Left", "End")
        self._roll("o ")
        self._expect(self._text + "to ")

    def _pick(self):
        """Each way on is typed straight behind the pick, before the daemon has answered it."""
        recent = self._text.lower().split()[-8:]  # so that no list made for them can be mistaken
        fresh = [word for word in WORDS if all(word[0] != each[0] for each in recent)]
        prefix = self._random.choice(fresh)[: self._random.randint(1, 3)]
        self._roll(prefix)
        entry = self._random.choice(wait_for(lambda: self._listed_for(prefix)))
        self._seat.settle()
        word = entry["text"]
        key, meant, if_late = self._random.choice(
            [
                (None, f"{word} ", [prefix]),
                (",", f"{word},", [f"{word} ,", f"{prefix},"]),
                ("?", f"{word}?", [f"{word} ?", f"{prefix}?"]),
                ("space", f"{word} ", [f"{word}  ", f"{prefix} "]),
                ("F6", prefix, [f"{word} "]),
            ]
        )
        self._press(entry["label"], *filter(None, [key]))
        self._roll("xx ")
        self._expect(*(f"{self._text}{each}xx " for each in (meant, *if_late)))
        self.picks += 1

    def _change_window(self):
        self._editors.reverse()
        self._editors[-1].activate()
        self._write()
        self._wait_for_field()

    def _wait_for_field(self):
        """Keys typed before the daemon knows the field get no list."""
        self._seat.rig.settle([self._seat.key_process, self._seat.daemon.process.pid])
        self._seat.wait_for_field("prose")

    def _change_layout(self):
        self._typist.set_layout(self._random.choice(LAYOUTS))

    def _listed_for(self, prefix):
        typed = self._seat.entries(len(prefix))
        return [entry for entry in typed if entry["text"].lower().startswith(prefix)]

    def _press(self, *chords):
        self._typist.keys(*chords)
        self.keys += len(chords)

    def _roll(self, text):
        """Each plain key is released only after the next has gone down."""
        typist, last = self._typist, None
        for character in text:
            code, shifted = typist.keymap.find(character)
            if last and (shifted or last == code):
                last = typist.send(last, False)
            if shifted:
                typist.keys(character)
            else:
                typist.send(code, True)
                if last:
                    typist.send(last, False)
                last = code
            time.sleep(self._gap)
        if last:
            typist.send(last, False)
        self.keys += len(text)

    def _expect(self, meant, *if_late):
        """A daemon that is over 250 ms late lets the key through, as it is meant to."""
        editor, allowed = self._editors[-1], (meant, *if_late)
        wait_for(lambda: meant if (text := editor.text()) in allowed else text, meant, 30)
        self._texts[editor] = editor.text()
        self.late += self._text != meant
