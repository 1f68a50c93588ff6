import atexit
import contextlib
import tempfile
from functools import cache

from drivers.wayland import Driver
from fake_services import Logind
from input_devices import MachineKeyboard
from wayland_rig import SwayRig


@cache
def shared():
    """Starting anything is slow in the guest, so all its tests use one desktop."""
    rig = SwayRig(tempfile.mkdtemp()).__enter__()
    atexit.register(rig.__exit__)
    driver = Driver(rig, MachineKeyboard(), "evdev", outside="fields")
    driver.logind = Logind(rig.env["DBUS_SYSTEM_BUS_ADDRESS"])
    return driver


@contextlib.contextmanager
def start(folder):
    yield shared()
