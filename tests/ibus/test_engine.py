"""What is particular to IBus, under X11 and in GNOME Shell."""

import itertools
import os
import signal

import pytest

import processes
from waiting import wait_for
from wayland_rig import FieldsApp
from writing import holds, offered

pytestmark = pytest.mark.ibus


def under(*desktops):
    return pytest.mark.parametrize("started", [f"ibus_{name}" for name in desktops], indirect=True)


@under("x11", "gnome")
def test_bursts_around_picks_stay_in_order(desk):
    for count in range(1, 11):
        offered(desk, "a londo", "London")
        desk.keys("F1", ",", *" xz", "BackSpace", "Return")
        holds(desk, "a London, x\n" * count)


@under("x11", "gnome")
def test_dead_keys_compose_and_shortcuts_work_under_the_users_layout(desk):
    desk.typist.set_layout("de", options="compose:menu")
    try:
        desk.keys(*"caf", "dead_acute", "e", " ", "Multi_key", "o", "c", "dead_acute", "BackSpace")
        holds(desk, "café ©")
        offered(desk, " Fü", "Für")
        desk.keys("F1")
        holds(desk, "café © Für ")
        desk.keys("F6")
        holds(desk, "café © Fü")
        desk.keys("Ctrl+a", "z")
        holds(desk, "z")
    finally:
        desk.typist.set_layout("us")


@under("x11", "gnome")
def test_undo_deletes_exactly_under_a_held_ctrl(started):
    started.begin('[keys]\nundo = "Ctrl+F6"\n')
    started.open("prose")
    offered(started, "one a londo", "London")
    started.keys("F1")
    holds(started, "one a London ")
    started.down("Control_L")
    try:
        started.keys("F6")
        holds(started, "one a londo")
    finally:
        started.up("Control_L")


@under("x11", "gnome")
@pytest.mark.parametrize("how", ["restarted", "killed"])
def test_keys_arrive_while_ibus_is_away_and_the_engine_comes_back(desk, how):
    rig, before = desk.rig, desk.rig.run("ibus", "address")
    offered(desk, "hel", "hello")
    if how == "restarted":
        rig.run("ibus", "restart")
    else:
        rig.kill_ibus()
        wait_for(lambda: desk.listed, [])
        desk.keys("F1", "p")
        holds(desk, "help")
        rig.start_ibus()
    wait_for(lambda: rig.run("ibus", "address") not in (before, "(null)"))
    wait_for(rig.engine, "foretype")
    desk.open("secret")
    desk.open("prose")
    offered(desk, "hel", "hello")
    desk.keys("F1")
    holds(desk, "hello ")


@under("x11", "gnome")
def test_keys_typed_while_the_daemon_ends_all_arrive(desk):
    (keys,), typed, more = desk.key_processes, "hello ", itertools.cycle(".abc")
    offered(desk, "hel", "hello")
    desk.keys("F1")
    holds(desk, typed)
    desk.daemon.process.kill()
    while processes.is_alive(keys):
        typed += next(more)
        desk.typist.keys(typed[-1], gap=0.002)
    desk.kill()
    # At this speed, IBus's next engine may answer for a key before we have for the one before.
    wait_for(lambda: sorted(desk.text()), sorted(typed), desk.seconds)


@under("x11", "gnome")
def test_stopped_key_process_is_replaced(desk):
    (old,) = desk.key_processes
    os.kill(old, signal.SIGSTOP)
    wait_for(lambda: processes.is_alive(old), False)
    wait_for(desk.rig.engine, "foretype")
    desk.key_processes = processes.children(desk.daemon.process.pid)
    desk.open("prose")
    offered(desk, "hel", "hello")


@under("x11")
@pytest.mark.parametrize("name", ["featherpad", "chromium", "writer"])
def test_other_toolkits_take_picks_and_undo(desk, name):
    app = desk.rig.open(name)
    try:
        wait_for(lambda: desk.daemon.status["app"] not in ("", "mousepad"))
        desk.keys("A", " ")
        wait_for(app.text, "A ", desk.seconds)
        wait_for(lambda: desk.daemon.field, "prose", desk.seconds)
        offered(desk, "londo", "London")
        desk.keys("F1")
        wait_for(app.text, "A London ", desk.seconds)
        desk.keys("F6")
        wait_for(app.text, "A londo", desk.seconds)
        offered(desk, " muc", "much")
        desk.keys("F1", ".")
        wait_for(app.text, "A londo much.", desk.seconds)
    finally:
        app.close()


@under("gnome")
def test_click_on_the_shells_list_at_the_caret_picks(desk):
    offered(desk, "muc", "much")
    caret = desk.daemon.popup["caret"]
    frame = desk.rig.run("xdotool", "getactivewindow")
    x, y = caret["x"] + 50, caret["y"] + caret["height"] + 28

    def click():
        """The shell draws the list a moment after we send it."""
        desk.rig.run("xdotool", "mousemove", "--window", frame, x, y, "sleep", 0.3, "click", 1)
        desk.typist.catch_up()
        return desk.text()

    wait_for(click, "much ", desk.seconds)


@under("gnome")
def test_password_typed_while_the_shell_changes_engines_arrives_whole(desk):
    shown = len(desk.daemon.history)
    desk.app.open("secret")
    desk.typist.type("one two three hel", gap=0.02)
    holds(desk, "one two three hel")
    wait_for(lambda: desk.daemon.field, "secret")
    assert len(desk.daemon.history) == shown


@under("gnome")
def test_without_accessibility_text_comes_from_ibus_and_a_mask_means_secret(desk):
    accessible, desk.app = desk.app, FieldsApp(desk.rig, NO_AT_BRIDGE="1")
    desk.typist.app = desk.app
    try:
        desk.app.open("line")
        wait_for(lambda: desk.daemon.status["app"], "")
        desk.typist.catch_up()
        desk.keys(*"a ")
        holds(desk, "a ")
        wait_for(lambda: desk.daemon.field, "line")
        offered(desk, "hel", "hello")
        desk.keys("F1")
        holds(desk, "a hello")
        desk.keys(" ", ".", "Left")
        offered(desk, "f", "für")
        desk.keys("F1")
        holds(desk, "a hello für.")
        offered(desk, " wor", "word")  # the caret's offset now differs in bytes and in characters
        desk.keys("F1")
        holds(desk, "a hello für word.")
        desk.app.open("button")
        wait_for(lambda: desk.daemon.field, "unknown")
        shown = len(desk.daemon.history)
        desk.app.open("masked")
        desk.keys(*"hel")
        wait_for(lambda: desk.daemon.field, "secret")
        assert len(desk.daemon.history) == shown
    finally:
        desk.rig.end(desk.app.process)
        desk.app = desk.typist.app = accessible
        wait_for(lambda: accessible.active)


@under("gnome")
def test_input_sources_stay_the_users_and_the_plain_engine_is_handed_back(desk):
    desk.rig.set_sources("gb", "de")
    desk.typist.catch_up()
    wait_for(desk.rig.engine, "foretype")
    desk.kill()
    wait_for(desk.rig.engine, "xkb:us::eng")
    assert desk.rig.sources() == "[('xkb', 'gb'), ('xkb', 'de')]"
