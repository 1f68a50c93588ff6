"""What is particular to Windows' keys and edit controls, with a fixed word list, under Wine."""

import pytest

from drivers.windows import Driver
from foretype_platform.windows import keynames
from foretype_platform.windows.altgr import MADE_UP_SCAN
from waiting import wait_for
from writing import holds, offered

pytestmark = pytest.mark.windows

BACK, F1, CONTROL, SUPER = 0x08, 0x70, 0xA2, 0x5B
RIGHT_ALT_KEY = "108"  # X11's key code


@pytest.fixture(scope="module")
def driver(wine, agent):
    driver = Driver(wine, agent)
    yield driver
    driver.kill()


@pytest.fixture
def desk(driver):
    driver.begin("")
    driver.open("prose")
    return driver


def lists(desk, first, typed):
    wait_for(lambda: (desk.listed[:1], desk.typed), ([first], typed), desk.seconds)


def test_dead_key_still_gives_its_accent(desk):
    desk.wine.outside("setxkbmap", "de")
    try:
        desk.keys("dead_acute", "a", " ", *"hel")
        holds(desk, "á hel")
        lists(desk, "hello", 3)
        desk.keys("F1")
        holds(desk, "á hello ")
    finally:
        desk.wine.outside("setxkbmap", "us")


def test_alt_gr_still_gives_its_character(desk):
    desk.wine.outside("setxkbmap", "de")
    try:
        desk.down(RIGHT_ALT_KEY)  # and held, as Wine goes by its state when the application reads
        desk.keys("q")
        holds(desk, "@")
    finally:
        desk.up(RIGHT_ALT_KEY)
        desk.wine.outside("setxkbmap", "us")


def test_ctrl_that_comes_with_alt_gr_is_not_the_ctrl_switch(driver):
    driver.begin('[switches]\nselect = "Control_L"\nscan = "list"\ninterval_ms = 10000\n')
    driver.open("prose")
    driver.agent.send_keys([CONTROL, True, MADE_UP_SCAN], [CONTROL, False, MADE_UP_SCAN], "hel")
    lists(driver, "hello", 3)
    driver.keys("Control_L")
    holds(driver, "hello ")
    assert driver.agent.keys_seen().count([keynames.CONTROL, True, True]) == 1


def test_no_backspace_of_ours_goes_out_under_ctrl(driver):
    driver.begin('[keys]\npick = ["Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5"]\n')
    driver.open("prose")
    offered(driver, "londo", "London")
    driver.down("Control_L")
    try:
        driver.keys("1")
        holds(driver, "London ")
        wait_for(driver.agent.modifiers_down, [CONTROL])
        driver.keys("BackSpace")
    finally:
        driver.up("Control_L")

    def under_ctrl():
        return [ctrl for code, down, ctrl in driver.agent.keys_seen() if code == BACK and down]

    wait_for(under_ctrl, [False] * 5 + [True], driver.seconds)
    wait_for(driver.agent.modifiers_down, [])


def test_release_that_the_hook_missed_is_made_good(desk):
    desk.agent.send_keys([SUPER, True])
    desk.agent.send_keys([SUPER, False], tagged=True)  # which the hook lets by unread
    offered(desk, "hel", "hello")
    desk.keys("F1")
    holds(desk, "hello ")


def test_on_screen_keyboard_types_and_picks_in_order(desk):
    desk.agent.send_keys("🙂 hel")
    lists(desk, "hello", 3)
    desk.agent.send_keys([F1, True], [F1, False], "world")
    holds(desk, "🙂 hello world")


def test_held_pick_key_picks_once(desk):
    offered(desk, "hel", "hello")
    desk.agent.send_keys(*[[F1, True]] * 10, [F1, False], "a")
    holds(desk, "hello a")
    assert [F1, True, False] not in desk.agent.keys_seen()


def test_caps_lock_changes_neither_the_pick_nor_itself(desk):
    offered(desk, "hel", "hello")
    desk.keys("Caps_Lock")
    try:
        desk.keys("F1", "a")
        holds(desk, "hello A")
    finally:
        desk.keys("Caps_Lock")


def test_pick_key_goes_to_the_field_that_has_just_got_the_focus(desk):
    offered(desk, "hel", "hello")
    desk.agent.set_text("other", "")
    desk.agent.focus("other")
    desk.keys("F1", "a")
    wait_for(lambda: desk.agent.text("other"), "a", desk.seconds)
    assert [F1, True, False] in desk.agent.keys_seen()
    assert desk.text() == "hel"


def test_stalled_daemon_lets_the_pick_key_through(desk):
    offered(desk, "hel", "hello")
    desk.stall()
    try:
        desk.keys("F1", "p")
        holds(desk, "help")
    finally:
        desk.resume()
    assert desk.agent.keys_seen().count([F1, True, False]) == 1


def test_text_that_was_there_is_read_across_lines_and_emoji(desk):
    desk.agent.set_text("prose", "🙂🙂\n" * 2000 + "so he")
    desk.keys("End", "l")
    lists(desk, "hello", 3)
    desk.keys("F1")
    wait_for(lambda: desk.text()[-12:], "🙂🙂\nso hello ", desk.seconds)


def test_password_edit_stays_secret_once_shown(desk, request):
    request.addfinalizer(lambda: desk.agent.show_password(False))  # later tests use this edit
    desk.open("secret")
    desk.agent.show_password()
    desk.open("prose")
    desk.open("secret")
    shown = len(desk.daemon.history)
    desk.keys(*"hel", "F1", "p")
    wait_for(lambda: desk.agent.text("secret"), "help", desk.seconds)
    assert len(desk.daemon.history) == shown
