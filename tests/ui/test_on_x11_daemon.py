"""A new user's first minutes, with the whole daemon and real keys."""

from contextlib import closing

import pytest

from foretype import config
from waiting import wait_for
from x11_typist import Typist

pytestmark = pytest.mark.x11
POPUP, WELCOME = "Foretype suggestions", "Welcome to Foretype"


@pytest.fixture
def typist(rig):
    with closing(Typist(rig)) as typist:
        yield typist


def wait_for_focus(rig, title):
    wait_for(lambda: rig.run("xdotool", "getactivewindow", "getwindowname"), title)


def test_the_welcome_opens_at_the_first_run_and_its_field_gets_suggestions(rig, screen, typist):
    del rig.env["FORETYPE_HOME"]
    daemon = rig.daemon("run")
    x, y, width, height = screen.box(WELCOME)
    screen.click(x + width / 2, y + height * 0.45)
    wait_for(lambda: daemon.field, "prose")
    typist.type("Thank you very muc", gap=0.02)
    wait_for(lambda: daemon.typed == 3 and "much" in daemon.listed)
    left, top, _, _ = screen.box(POPUP)
    assert x < left < x + width and y < top < y + height


def test_a_click_picks_and_an_edit_of_the_settings_takes_effect(rig, screen, typist):
    rig.configure("[suggestions]\ncount = 1\n")
    daemon, editor = rig.daemon("run"), rig.open("mousepad")
    wait_for(lambda: daemon.field, "prose")
    lost_focus = screen.watch_focus(editor.window)
    typist.type("Thank you very muc", gap=0.02)
    wait_for(lambda: (daemon.typed, daemon.listed), (3, ["much"]))
    rig.configure("[suggestions]\ncount = many\n")
    screen.box("Foretype notice")  # queued after the list, so that is on the screen too
    x, y, width, height = screen.box(POPUP)
    screen.click(x + width / 2, y + height / 2)
    wait_for(editor.text, "Thank you very much ")
    wait_for(lambda: daemon.typed == 0 and len(daemon.listed) == 1)
    assert not lost_focus()
    rig.configure("[privacy]\noff_the_record = true\n")
    wait_for(lambda: daemon.status["state"], "off-the-record")


def test_a_switch_is_set_up_by_keyboard_and_the_board_appears(rig, screen, typist):
    rig.daemon("run")
    rig.run("foretype", "settings")
    wait_for_focus(rig, "Foretype settings")
    typist.keys("Down", "Down", "Alt+u")
    wait_for_focus(rig, "Set up switches")

    def finished():
        typist.keys("F9", "Alt+t")  # the dialog ignores keys for a moment after hearing one
        return not screen.find("Set up switches")

    wait_for(finished)
    assert config.load(rig.home / "config.toml").switches.select == "F9"
    board_top = screen.box("Foretype board")[1]
    wait_for(lambda: sum(screen.box("Foretype settings")[1::2]) <= board_top)
