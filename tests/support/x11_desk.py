"""The whole daemon on the X11 rig, and a person at its keyboard."""

import contextlib

from waiting import wait_for
from x11_rig import Rig
from x11_typist import Typist


class Desk:
    def __init__(self, rig, typist):
        self.rig, self.typist = rig, typist
        self.daemon = rig.daemon("run", "--engine", "embedded")

    @contextlib.contextmanager
    def using(self, name, kind="prose", **options):
        app = self.rig.open(name, **options)
        try:
            self.wait_for_field(kind)
            yield app
        finally:
            app.close()

    def wait_for_field(self, kind):
        wait_for(lambda: self.daemon.field, kind)

    def offered(self, text, word):
        """Type `text`, wait for the list that was made for all of it, and give the word's key."""
        self.typist.type(text)
        typed = len(text.split()[-1])

        def slot():
            popup = self.daemon.popup
            entries = (
                popup["entries"] if self.daemon.is_painted and popup is self.daemon.popup else []
            )
            fitting = [each for each in entries if (each["text"], each["typed"]) == (word, typed)]
            return fitting and fitting[0]["label"]

        return wait_for(slot)

    def pick(self, text, word):
        self.typist.keys(self.offered(text, word))


@contextlib.contextmanager
def desk(folder, config=""):
    with Rig(folder) as rig, contextlib.closing(Typist(rig)) as typist:
        rig.configure(config)
        yield Desk(rig, typist)
