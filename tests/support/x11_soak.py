"""Random writing in two editors through the whole daemon, checked against what was meant."""

import contextlib
import random
import time

import processes
from waiting import wait_for
from wayland_rig import IBusRig
from x11_seat import seated

# A key that the daemon answers late goes to the editor, so these are keys that it ignores.
CONFIG = '[keys]\npick = ["F2", "F4", "F7", "F9", "F12"]\n'
LAYOUTS = ("us", "de", "gb", "fr")
WORDS = """
    about before could different enough family government however important just know little
    morning never other people question really something together usually very water you zero
""".split()  # noqa: SIM905
PAGE = 1500
"""An editor is emptied at this many characters, which keeps reading it back cheap."""
BEFORE, AFTER = "some wo", "rds more "
AFTER_PICK = "xx/ "
"""No suggestion ends so, not even a learned one, or a text on the way could pass for the last."""
TRAY = ("trayer", "--edge", "bottom", "--widthtype", "request")
NO_FIELD = "/org/freedesktop/IBus/InputContext_1"
"""IBus's own stand-in, while no application has given it a field."""


@contextlib.contextmanager
def soaking(folder, seed, gap):
    """On a desktop with a tray, whose applications type through IBus."""
    with seated(folder, CONFIG, desktop=IBusRig) as seat:
        yield Soak(seat, seed, gap)


class Soak:
    """`gap` is the seconds between keys. Methods raise AssertionError at the first wrong text."""

    def __init__(self, seat, seed, gap):
        self.keys = self.picks = self.late = 0
        self.rig, self.pids = seat.rig, (seat.daemon.process.pid, seat.key_process)
        self._seat, self._typist, self._gap = seat, seat.typist, gap
        self._random = random.Random(seed)
        self._start_tray()
        self._choose_ibus_engine()
        self._open_editors()

    def write_until(self, keys):
        while self.keys < keys:
            self._step()

    def restart_services(self):
        """Each is killed in mid-sentence, and a pick must work once it is back."""
        for restart in (self._restart_tray, self._restart_ibus, self._restart_accessibility):
            restart()
            self._pick()

    def settle(self):
        self.rig.settle(self.pids)

    def finish(self):
        for editor, text in self._texts.items():
            wait_for(editor.text, text)
        wait_for(self._typist.keys_down, [])
        assert processes.key_processes(self.pids[0]) == [self.pids[1]], "it was replaced"

    def _step(self):
        actions = {self._write: 40, self._pick: 40, self._correct: 10, self._change_window: 4}
        actions[self._change_layout] = 1
        self._random.choices(list(actions), actions.values())[0]()
        if len(self._text) > PAGE:
            self._typist.keys("Ctrl+a", "Delete")
            self._expect("")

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
        self._roll(AFTER_PICK)
        self._expect(*(f"{self._text}{each}{AFTER_PICK}" for each in (meant, *if_late)))
        self.picks += 1

    def _change_window(self):
        self._editors.reverse()
        self._editors[-1].activate()
        self._write()
        self._wait_for_field()

    def _wait_for_field(self):
        """Keys typed before the daemon knows the field get no list."""
        self.settle()
        self._seat.wait_for_field("prose")

    def _change_layout(self):
        self._typist.set_layout(self._random.choice(LAYOUTS))

    def _open_editors(self):
        self._editors = [self.rig.open("mousepad") for _ in range(2)]
        self._texts = dict.fromkeys(self._editors, "")
        self._wait_for_ibus()

    def _start_tray(self):
        self._tray = self.rig.start(*TRAY)
        wait_for(lambda: '"foretype"' in self.rig.run("xwininfo", "-tree", "-name", "panel"))

    def _choose_ibus_engine(self):
        self.rig.run("ibus", "engine", "xkb:us::eng")
        self._change_layout()  # that command has loaded one of its own

    def _wait_for_ibus(self):
        """Until both editors' keys go through it. IBus's module drops keys while it connects."""
        ask = ["dbus-send", f"--bus={self.rig.run('ibus', 'address')}", "--print-reply=literal"]
        ask += ["--dest=org.freedesktop.IBus", "/org/freedesktop/IBus"]
        ask += ["org.freedesktop.IBus.CurrentInputContext"]
        fields = set()

        def look_at_the_other():
            self._editors.reverse()
            self._editors[-1].activate()
            self.rig.settle([editor.process.pid for editor in self._editors])
            fields.add(self.rig.run(*ask))
            return len(fields - {"", NO_FIELD})

        wait_for(look_at_the_other, 2)
        self._write()
        self._wait_for_field()

    def _restart_tray(self):
        self._write_across(lambda: self.rig.end(self._tray))
        self._expect(self._text + BEFORE + AFTER)
        self._start_tray()

    def _restart_ibus(self):
        self._write_in_terminal_across(lambda: self.rig.end(self.rig.ibus))
        self.rig.start_ibus()
        self._choose_ibus_engine()
        self._wait_for_ibus()

    def _restart_accessibility(self):
        """GTK never joins the new bus, so the editors are replaced."""
        self._write_in_terminal_across(self.rig.kill_accessibility_bus)
        for editor in self._editors:
            editor.close()
        self._open_editors()

    def _write_in_terminal_across(self, fault):
        """GTK itself may hold back a key that comes as IBus dies, or crash if the bus does."""
        self.finish()
        terminal = self.rig.open("xterm")
        self._write_across(fault)
        wait_for(terminal.text, BEFORE + AFTER)
        terminal.close()

    def _write_across(self, fault):
        self._roll(BEFORE)
        fault()
        self._roll(AFTER)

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
