import contextlib

import processes
from drivers import x11
from waiting import wait_for
from wayland_rig import IBusRig
from x11_typist import Typist


class HandsBack:
    def kill(self):
        """While IBus changes engines, keys with no gap between them can change places."""
        super().kill()
        wait_for(lambda: any(map(processes.is_alive, self.key_processes)), False)
        self.key_processes = []


class Driver(HandsBack, x11.Driver):
    pass


@contextlib.contextmanager
def start(folder):
    with IBusRig(folder) as rig, contextlib.closing(Typist(rig)) as typist:
        driver = Driver(rig, typist, "ibus")
        driver.typist = typist
        yield driver
