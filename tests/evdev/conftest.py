import contextlib

import pytest

from waiting import wait_for


@pytest.fixture
def desktop():
    from drivers.evdev import shared

    return shared()


@pytest.fixture
def desk(desktop):
    desktop.begin("")
    wait_for(desktop.typist.is_grabbed)
    desktop.open("prose")
    return desktop


@pytest.fixture
def plug(desktop):
    """Plugs in a device, and waits until sway has it and Foretype has grabbed it if it should."""
    from input_devices import KEYBOARD, Device

    def plug_in(name, events=KEYBOARD, *, grabbed=True):
        device = devices.enter_context(Device(name, events))
        wait_for(device.is_grabbed if grabbed else lambda: name in desktop.rig.inputs())
        return device

    with contextlib.ExitStack() as devices:
        yield plug_in
