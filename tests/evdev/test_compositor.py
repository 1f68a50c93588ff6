"""What the back end takes from the compositor and from logind."""

import pytest

from foretype_platform.xkb import Keymap
from waiting import wait_for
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


def test_pick_key_after_a_change_of_window_goes_to_the_new_one(desk):
    offered(desk, "hel", "hello")
    got = desk.rig.folder / "terminal"
    terminal = desk.rig.start("foot", "sh", "-c", f"stty raw; exec cat >{got}")
    try:
        wait_for(lambda: (desk.daemon.status["app"], got.exists()), ("foot", True))
        desk.keys("F1", "x")
        wait_for(got.read_text, "\x1bOPx")
    finally:
        desk.rig.end(terminal)
    wait_for(lambda: desk.daemon.field, "prose")
    holds(desk, "hel")
