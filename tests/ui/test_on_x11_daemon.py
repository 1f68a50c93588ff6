"""A new user's first minutes, with the whole daemon and real keys."""

from contextlib import closing

import pytest

from foretype import config
from foretype.ui.look import COLOURS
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


def test_a_switch_user_gets_the_board_and_a_notice_whatever_is_wrong_at_log_in(rig, screen):
    gone = '[switches]\nselect = "F9"\n[board]\nlayout = "gone.toml"\n'
    gone += '[suggestions]\nmodel = "gone.model"\n'
    for settings, state in [(gone, "on"), (f"{gone}[privacy]\nlaern = false\n", "off-the-record")]:
        rig.configure(settings)
        daemon = rig.daemon("run")
        screen.box("Foretype board")
        screen.box("Foretype notice")
        assert rig.run("foretype", "status").count("embedded") == 1
        editor = rig.open("mousepad")
        wait_for(lambda: daemon.status["state"], state)  # noqa: B023
        editor.close()
        rig.end(daemon.process)
    assert all(part in rig.log.read_text() for part in ("gone.toml", "gone.model", "line 8"))


def test_a_switch_is_set_up_by_keyboard_and_the_board_appears(rig, screen, typist):
    rig.daemon("run")
    rig.run("foretype", "settings")
    wait_for_focus(rig, "Foretype settings")
    typist.keys("Down", "Down", "Alt+u")
    wait_for_focus(rig, "Set up switches")
    x, y, _, _ = screen.box("Set up switches")
    wait_for(lambda: f"#{screen.pixels()[y + 40, x + 40]:06x}", COLOURS["light"].accent)
    typist.keys("F9")
    wait_for(lambda: f"#{screen.pixels()[y + 40, x + 40]:06x}", COLOURS["light"].paper)
    while screen.find("Set up switches"):  # it ignores keys for a moment after hearing one
        typist.keys("Alt+t", gap=0.3)
    assert config.load(rig.home / "config.toml").switches.select == "F9"
    board_top = screen.box("Foretype board")[1]
    wait_for(lambda: sum(screen.box("Foretype settings")[1::2]) <= board_top)


@pytest.mark.parametrize("name", ["mousepad", "featherpad", "chromium", "writer"])
def test_the_caret_is_where_the_letters_appear_at_scale_two(rig, screen, typist, name):
    daemon = rig.daemon("x11")
    rig.env |= {"GDK_SCALE": "2", "QT_SCALE_FACTOR": "2"}
    editor = rig.open(name)
    wait_for(lambda: daemon.field, "prose")
    typist.type("Oh", gap=0.05)
    wait_for(editor.text, "Oh")
    before = screen.pixels()
    typist.type(" oh hel", gap=0.05)

    def misfit():
        """The rows near the last letters that have changed, outside the caret's line."""
        if daemon.typed != 3 or not (caret := daemon.popup["caret"]):
            return None
        x, y, height = caret["x"], caret["y"], caret["height"]
        changed = (screen.pixels() != before)[:, x - height : x - 4].any(axis=1)
        if changed[y : y + height].sum() < height / 3:
            return None
        return int(changed[y + height + 4 : y + 2 * height].sum())

    wait_for(misfit, 0)
