import contextlib

from drivers import wayland
from drivers.ibus_x11 import HandsBack
from waiting import wait_for
from wayland_rig import GnomeRig
from x11_typist import Typist

HARMLESS = 203  # Mode_switch, which types nothing and is not heard as a key
MODIFIERS = (37, 50, 64, 92, 133)


class GnomeTypist(Typist):
    """GNOME 43 gives a key the modifiers of a moment later, even with its own plain engine.

    So before a modifier changes, wait until the keys so far have got through.
    """

    app = None

    def send(self, code, down, flush=True):
        if code in MODIFIERS:
            self.catch_up()
        super().send(code, down, flush)

    def catch_up(self):
        arrived = self.app.pressed.count(HARMLESS - 8)
        super().send(HARMLESS, True)
        super().send(HARMLESS, False)
        wait_for(lambda: self.app.pressed.count(HARMLESS - 8) > arrived)


class Driver(HandsBack, wayland.Driver):
    def open(self, kind):
        """GNOME picks its plain engine anew on each side of a password field: let that pass."""
        for _ in range(2 if "secret" in (kind, self.app.focus) else 1):
            self.typist.catch_up()
            super().open(kind)
            self.typist.catch_up()
            wait_for(self.rig.engine, "foretype", self.seconds)


@contextlib.contextmanager
def start(folder):
    with GnomeRig(folder) as rig, contextlib.closing(GnomeTypist(rig)) as typist:
        driver = Driver(rig, typist, "ibus", outside="")
        typist.app = driver.app
        yield driver
