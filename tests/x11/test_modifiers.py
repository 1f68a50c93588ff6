import contextlib
import time

import pytest

from foretype_platform.x11.wire import BOUNCE_KEYS, SLOW_KEYS, STICKY_KEYS
from foretype_platform.xkb.keymap import LOCK, NUM_LOCK, SHIFT
from waiting import wait_for

pytestmark = pytest.mark.x11

REPEATING = 1.0
"""Seconds after which a held key has repeated several times."""


@contextlib.contextmanager
def control(seat, mask):
    seat.typist.switch_controls(mask, on=True)
    try:
        yield
    finally:
        seat.typist.switch_controls(mask, on=False)


def test_lock_keys_change_neither_the_pick_nor_themselves(seat):
    pick = seat.type_for("f", "für")
    seat.keys("Caps_Lock", "Num_Lock", pick, "a")
    seat.holds("für A")
    assert seat.typist.modifiers() == (0, LOCK | NUM_LOCK)


def test_caps_lock_straight_behind_a_pick_toggles_once(seat):
    seat.keys(seat.type_for("hel", "hello"), "Caps_Lock", "a", "Caps_Lock", "b", "Caps_Lock")
    seat.holds("hello Ab")
    assert seat.typist.modifiers() == (0, LOCK)


def test_caps_lock_that_is_control_is_honoured(seat):
    caps, _ = seat.typist.keymap.find("Caps_Lock")
    seat.typist.set_layout("us", options="ctrl:nocaps")
    seat.type_for("one hel", "hello")
    seat.typist.send(caps, True)
    seat.keys("BackSpace")
    seat.typist.send(caps, False)
    seat.pick("wor", "world")
    seat.holds("one world ")


def test_control_behind_a_pick_touches_none_of_its_backspaces(seat):
    seat.typist.type("one two londo")
    seat.keys(seat.offered("London", 5), "a", "Ctrl+BackSpace")
    seat.holds("one two London ")


def test_release_lost_to_a_screen_lock_leaves_suggestions_working(seat):
    seat.typist.down("Super_L")
    lock = seat.rig.start("i3lock", "--nofork")
    wait_for(lambda: seat.daemon.field, "secret")
    seat.typist.up("Super_L")
    seat.rig.end(lock)
    wait_for(lambda: seat.daemon.field, "prose")
    seat.pick("hel", "hello")
    seat.holds("hello ")


def test_key_held_across_start_and_stop_is_released(seat):
    seat.rig.end(seat.daemon.process)
    seat.typist.down("Shift_L")
    seat.begin()
    wait_for(lambda: seat.daemon.field, "prose")
    seat.keys("h")
    seat.keys(seat.offered("Hello", 1))
    seat.holds("Hello ")
    seat.rig.end(seat.daemon.process)
    seat.keys("a")
    seat.typist.up("Shift_L")
    seat.keys("b")
    seat.holds("Hello Ab")


def test_letter_still_down_does_not_swallow_the_same_letter_of_a_pick(seat):
    pick = seat.type_for("he", "hello")
    seat.typist.down("l")
    seat.keys(pick)
    seat.typist.up("l")
    seat.holds("hello ")


def test_latched_shift_capitalises_the_pick_and_is_spent(seat):
    pick = seat.type_for("hel", "hello")
    with control(seat, STICKY_KEYS):
        seat.keys("Shift_L", pick, "a")
        seat.holds("Hello a")
        seat.keys("Shift_L")
        assert seat.typist.modifiers() == (SHIFT, 0)
        seat.keys("b")
        seat.holds("Hello aB")


def test_slow_keys_leave_the_pick_whole(seat):
    pick = seat.type_for("he", "hello")
    with control(seat, SLOW_KEYS):
        seat.keys("x")  # too brief to count
        seat.typist.down(pick)
        seat.holds("hello ")
        seat.typist.up(pick)
        seat.keys("x")
    seat.pick("wor", "world")
    seat.holds("hello world ")


def test_bounce_keys_leave_the_pick_whole(seat):
    with control(seat, BOUNCE_KEYS):
        seat.typist.type("hee")
        seat.keys(seat.offered("hello", 2), *"ww")
        seat.holds("hello w")
        seat.offered("word", 1)


def test_held_pick_key_picks_once(seat):
    pick = seat.type_for("hel", "hello")
    seat.typist.down(pick)
    time.sleep(REPEATING)
    seat.typist.up(pick)
    seat.keys("a")
    seat.holds("hello a")


def test_held_backspace_repeats_and_the_text_is_read_again(seat):
    seat.type_for("one two three hel", "hello")
    seat.typist.down("BackSpace")
    seat.holds("")
    seat.typist.up("BackSpace")
    seat.pick("wor", "world")
    seat.holds("world ")
