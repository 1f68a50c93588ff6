import contextlib

from drivers.x11 import Driver
from wayland_rig import IBusRig
from x11_typist import Typist


@contextlib.contextmanager
def start(folder):
    with IBusRig(folder) as rig, contextlib.closing(Typist(rig)) as typist:
        driver = Driver(rig, typist, "ibus")
        driver.typist = typist
        yield driver
