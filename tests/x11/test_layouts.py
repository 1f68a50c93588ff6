import pytest

from waiting import wait_for

pytestmark = pytest.mark.x11


@pytest.mark.parametrize("layout", [("gb",), ("fr",), ("us", "altgr-intl"), ("us", "dvorak")])
def test_picks_arrive_exactly_under_any_layout(seat, layout):
    seat.typist.set_layout(*layout)
    seat.pick("f", "für")
    seat.keys(seat.type_for("do", "don't"), "?")
    seat.holds("für don't?")


def test_altgr_dead_keys_and_compose_are_read_as_text(seat):
    seat.typist.set_layout("de", options="compose:menu")
    seat.keys("@", " ", "c", "a", "f", "dead_acute", "e")
    seat.offered("café", 4)
    seat.keys(" ", "f", "Multi_key", '"', "u")
    seat.keys(seat.offered("für", 2))
    seat.holds("@ café für ")


def test_layout_change_is_followed(seat):
    seat.pick("yo", "you")
    seat.holds("you ")
    seat.typist.set_layout("de")
    seat.pick("ve", "very")
    seat.pick("y", "you")
    seat.holds("you very you ")


def test_second_group_is_read_and_typed_and_stays_on(seat):
    seat.typist.set_layout("us,ru")
    pick = seat.type_for("hel", "hello")
    seat.typist.lock_group(1)
    seat.keys(pick, *"мир")
    seat.holds("hello мир")
    seat.keys("Ctrl+Alt+з")
    wait_for(lambda: seat.daemon.status["state"], "paused")
    seat.keys("Ctrl+Alt+з")
    wait_for(lambda: seat.daemon.status["state"], "on")
    seat.typist.lock_group(0)
    seat.pick(" wor", "world")
    seat.holds("hello мир world ")


def test_caught_key_is_read_in_the_group_that_is_on(seat):
    """The full stop is claimed after a pick, and its key in the first group is a letter here."""
    seat.typist.set_layout("us,ru")
    pick = seat.type_for("hel", "hello")
    seat.typist.lock_group(1)
    seat.keys(pick, *"юг")
    seat.holds("hello юг")
    seat.typist.lock_group(0)
    pick = seat.type_for(" wor", "world")
    seat.typist.lock_group(1)
    seat.keys(pick, ".")
    seat.holds("hello юг world.")


def test_shortcut_is_not_text(seat):
    seat.type_for("hel", "hello")
    shown = len(seat.daemon.history)
    seat.keys("Ctrl+Left", "Ctrl+Right")
    wait_for(lambda: len(seat.daemon.history) > shown)
    seat.keys(seat.offered("help", 3))
    seat.holds("help ")
