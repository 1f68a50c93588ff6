"""What every back end must do, seen from the keyboard and the application."""

from waiting import wait_for
from writing import holds, offered


def test_ordinary_keys_arrive_while_the_list_shows(desk):
    offered(desk, "m", "much")
    desk.keys(*"p3, Yes!")
    holds(desk, "mp3, Yes!")


def test_pick_completes_the_word(desk):
    offered(desk, "very muc", "much")
    desk.keys("F1")
    holds(desk, "very much ")


def test_keys_straight_behind_a_pick_follow_its_text(desk):
    offered(desk, "hel", "hello")
    desk.keys("F1", *"world")
    holds(desk, "hello world")


def test_punctuation_straight_behind_a_pick_takes_the_space(desk):
    offered(desk, "hel", "hello")
    desk.keys("F1", "?", "a")
    holds(desk, "hello?a")


def test_space_behind_a_pick_is_absorbed_once(desk):
    offered(desk, "hel", "hello")
    desk.keys("F1", " ", " ", "a")
    holds(desk, "hello  a")


def test_pick_replaces_the_prefix_and_undo_gives_it_back(desk):
    offered(desk, "a londo", "London")
    desk.keys("F1")
    holds(desk, "a London ")
    desk.keys("F6")
    holds(desk, "a londo")


def test_held_shift_capitalises_only_the_first_letter(desk):
    offered(desk, "hel", "hello")
    desk.down("Shift_L")
    desk.keys("F2")
    holds(desk, "Help ")
    desk.keys("a")
    desk.up("Shift_L")
    desk.keys("b")
    holds(desk, "Help Ab")


def test_own_output_is_not_read_as_typing(desk):
    offered(desk, "wor", "word")
    desk.keys("F2", "BackSpace", "BackSpace")
    holds(desk, "worl")
    offered(desk, " hel", "hello")
    desk.keys("F1")
    holds(desk, "worl hello ")


def test_escape_hides_the_list(desk):
    offered(desk, "hel", "hello")
    desk.keys("Escape")
    wait_for(lambda: desk.listed, [], desk.seconds)
    holds(desk, "hel")


def test_text_is_reread_after_a_caret_move(desk):
    offered(desk, "hel wor", "word")
    desk.keys("Left", "Left", "Left", "Left")
    wait_for(lambda: desk.listed[:1], ["hello"], desk.seconds)
    desk.keys("F1")
    holds(desk, "hello  wor")


def test_secret_field_gets_no_list(desk):
    offered(desk, "hel", "hello")
    desk.open("secret")
    for character in "one two three hel":
        desk.keys(character)
        assert desk.listed == []
    desk.open("prose")
    offered(desk, "wor", "word")
    holds(desk, "wor")


def test_stalled_daemon_loses_no_key_and_types_nothing_late(desk):
    offered(desk, "hel", "hello")
    desk.stall()
    try:
        desk.keys("Escape", *"p me")
        holds(desk, "help me")
        desk.keys("F2", *" now")
        holds(desk, "help me now")
    finally:
        desk.resume()
    offered(desk, " wor", "word")
    holds(desk, "help me now wor")


def test_stalled_daemon_lets_a_held_key_through(desk):
    offered(desk, "hel", "hello")
    desk.keys("F1")
    holds(desk, "hello ")
    desk.stall()
    try:
        desk.keys(".", "a")  # held, as it would take the space away
        holds(desk, "hello .a")
    finally:
        desk.resume()


def test_killed_daemon_leaves_the_keyboard_working(desk):
    offered(desk, "hel", "hello")
    desk.keys("F1")
    holds(desk, "hello ")
    desk.kill()
    desk.keys(*". a")
    holds(desk, "hello . a")


def test_switch_picks_and_never_reaches_the_application(started):
    started.begin('[switches]\nselect = "z"\nscan = "list"\ninterval_ms = 10000\n')
    started.open("prose")
    offered(started, "hel", "hello")
    started.keys("z")
    holds(started, "hello ")
