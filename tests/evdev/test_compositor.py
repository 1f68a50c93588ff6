"""What the back end takes from the compositor, the accessibility bus and logind."""

import contextlib
import os
import signal

import pytest

import processes
from foretype_platform.xkb import Keymap
from waiting import wait_for
from wayland_rig import FieldsApp
from writing import holds, offered

pytestmark = pytest.mark.evdev


@pytest.fixture
def layout(desk):
    def change(names):
        desk.rig.command(f'input type:keyboard xkb_layout "{names}"')
        desk.typist.keymap, desk.typist.group = Keymap.from_names(names), 0
        desk.rig.settle(desk.key_processes)

    yield change
    change("us")


def test_layout_is_followed_and_untypable_words_are_not_offered(desk, layout):
    offered(desk, "f", "four")
    layout("fr")
    offered(desk, " f", "für")
    desk.keys("F1", "dead_circumflex", "e")
    holds(desk, "f für ê")

    layout("de,ru")
    offered(desk, " caf", "café")
    desk.keys("F1")
    holds(desk, "f für ê café ")
    desk.rig.command("input type:keyboard xkb_switch_layout 1")
    desk.rig.settle(desk.key_processes)
    desk.typist.group = 1
    desk.keys("ж", " ")
    holds(desk, "f für ê café ж ")
    desk.rig.settle([desk.daemon.process.pid])
    assert desk.listed == []
    desk.rig.command("input type:keyboard xkb_switch_layout 0")
    desk.rig.settle(desk.key_processes)
    desk.typist.group = 0
    offered(desk, "ver", "very")
    desk.keys("F1")
    holds(desk, "f für ê café ж very ")


@pytest.mark.parametrize("change", [{"LockedHint": True}, {"Active": False}], ids=str)
def test_keyboards_are_let_go_while_the_desktop_is_not_ours(desk, change):
    offered(desk, "hel", "hello")
    desk.logind.set(**change)
    try:
        wait_for(lambda: (desk.daemon.field, desk.typist.is_grabbed()), ("secret", False))
        desk.keys("F1", *" wor")
        holds(desk, "hel wor")
        assert desk.listed == []
    finally:
        desk.logind.set(LockedHint=False, Active=True)
    wait_for(lambda: (desk.daemon.field, desk.typist.is_grabbed()), ("prose", True))
    offered(desk, " hel", "hello")


def test_lock_screen_that_logind_never_hears_of_is_secret(desk):
    offered(desk, "hel", "hello")
    locker = desk.rig.start("swaylock")
    try:
        wait_for(lambda: desk.daemon.field, "secret")
        desk.keys(*"one two three hel")
        assert desk.listed == []
    finally:
        desk.rig.end(locker)
    wait_for(lambda: desk.daemon.field, "prose")
    holds(desk, "hel")


@contextlib.contextmanager
def in_terminal(desk):
    """Yields what tells the keys that it has got."""
    got = desk.rig.folder / "terminal"
    got.unlink(missing_ok=True)
    terminal = desk.rig.start("foot", "sh", "-c", f"stty raw; exec cat >{got}")
    try:
        wait_for(lambda: (desk.daemon.status["app"], got.exists()), ("foot", True))
        yield got.read_text
    finally:
        desk.rig.end(terminal)


def test_pick_key_after_a_change_of_window_goes_to_the_new_one(desk):
    offered(desk, "hel", "hello")
    with in_terminal(desk) as got:
        desk.keys("F1", "x")
        wait_for(got, "\x1bOPx")
    wait_for(lambda: desk.daemon.field, "prose")
    holds(desk, "hel")


def test_keys_arrive_while_the_accessibility_bus_restarts_and_fields_come_back(desk):
    ask = "-d org.freedesktop.DBus -o / -m org.freedesktop.DBus.GetConnectionUnixProcessID"
    launcher = desk.rig.run("gdbus", "call", "-e", *ask.split(), "org.a11y.Bus")
    (bus,) = processes.children(int(launcher.split()[1].rstrip(",)")))
    try:
        with in_terminal(desk) as got:
            desk.keys(*"one")
            os.kill(bus, signal.SIGKILL)
            desk.keys(*" two three")
            wait_for(got, "one two three")
    finally:
        desk.rig.end(desk.app.process)  # GTK joins the bus only when it starts
        desk.app = FieldsApp(desk.rig)
    desk.open("prose")
    offered(desk, "wor", "word")
    desk.keys("F1")
    holds(desk, "word ")
