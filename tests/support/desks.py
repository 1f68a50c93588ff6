"""Fixtures for a desk with a back end at work. Each has a module in drivers/ with a `start`.

`start(folder)` is a context manager that is entered once for a test module. Its driver has:

seconds          how long a wait may take
begin(config)    make sure that a daemon with the fixed word list and this config.toml is running
open(kind)       focus an empty `prose` or `secret` field, and wait until the daemon knows
keys(*chords)    press and release each, as fast as the hardware allows
down(name), up(name)
text()           what the focused prose field holds
listed, typed    the list, and how much of its first word is marked as typed
stall(), resume(), kill()   stop, continue or kill the daemon
"""

import importlib

import pytest

DRIVERS = [
    "replay",
    pytest.param("x11", marks=pytest.mark.x11),
    pytest.param("ibus_x11", marks=pytest.mark.ibus),
    pytest.param("ibus_gnome", marks=pytest.mark.ibus),
    pytest.param("evdev", marks=pytest.mark.evdev),
    pytest.param("windows", marks=pytest.mark.windows),
]


@pytest.fixture(scope="module", params=DRIVERS)
def started(request, tmp_path_factory):
    module = importlib.import_module(f"drivers.{request.param}")
    with module.start(tmp_path_factory.mktemp(request.param)) as driver:
        yield driver


@pytest.fixture
def desk(started):
    started.begin("")
    started.open("prose")
    return started
