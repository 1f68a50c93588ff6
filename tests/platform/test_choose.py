import sys

import pytest

from foretype_platform.backend import BackendError
from foretype_platform.choose import choose, decide
from foretype_platform.evdev import access
from foretype_platform.ibus import discovery

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are Linux desktops")
WAYLAND = {"WAYLAND_DISPLAY": "wayland-0", "DISPLAY": ":0"}


@pytest.fixture
def desktop(monkeypatch):
    def describe(variables, *, evdev=False, ibus=False):
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "XDG_CURRENT_DESKTOP"):
            monkeypatch.delenv(name, raising=False)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(access, "problem", lambda: None if evdev else "Accept the udev rule.")
        monkeypatch.setattr(discovery, "is_ibus_installed", lambda: ibus)
        monkeypatch.setattr(discovery, "bus_address", lambda: "unix:path=x" if ibus else None)

    return describe


@pytest.mark.parametrize(
    ("variables", "evdev", "ibus", "chosen"),
    [
        ({"DISPLAY": ":0", "XDG_CURRENT_DESKTOP": "GNOME"}, True, True, "x11"),
        (WAYLAND | {"XDG_CURRENT_DESKTOP": "ubuntu:GNOME"}, True, True, "ibus"),
        (WAYLAND | {"XDG_CURRENT_DESKTOP": "GNOME"}, True, False, "evdev"),
        (WAYLAND | {"XDG_CURRENT_DESKTOP": "KDE"}, True, True, "evdev"),
        (WAYLAND | {"XDG_CURRENT_DESKTOP": "KDE"}, False, True, "ibus"),
        ({"DISPLAY": ":0", "XDG_SESSION_TYPE": "wayland"}, True, False, "evdev"),
    ],
)
def test_auto_chooses_by_desktop_and_says_why(desktop, variables, evdev, ibus, chosen):
    desktop(variables, evdev=evdev, ibus=ibus)
    backend, why = choose("auto")
    assert backend.name == chosen
    assert why.startswith(f"Using the {chosen} back end, because ")


def test_auto_on_wayland_never_falls_back_to_xwayland(desktop):
    desktop(WAYLAND)
    with pytest.raises(BackendError, match=r"Accept the udev rule.*IBus"):
        decide("auto")


def test_x11_asked_for_on_wayland_warns_of_what_it_misses(desktop):
    desktop(WAYLAND)
    assert "only XWayland windows" in decide("x11")[1]


def test_auto_without_a_desktop_says_what_needs_none(desktop):
    desktop({})
    with pytest.raises(BackendError, match="foretype replay"):
        decide("auto")


@pytest.mark.parametrize("name", ["windows", "mir"])
def test_back_end_of_another_system_is_refused(name):
    with pytest.raises(BackendError, match=name):
        decide(name)
