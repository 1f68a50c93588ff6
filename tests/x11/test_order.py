"""Picks among other keys, windows and faults, with the daemon's own Composer."""

import os
import random
import signal
import time

import pytest

import processes
from waiting import wait_for

pytestmark = pytest.mark.x11

INLINE = """<textarea id=a autofocus></textarea><script>
a.oninput = event => {
  if (event.data != "l" || a.value != "hel") return
  a.value = "helsinki"; a.setSelectionRange(3, 8); document.title += " completed"
}
a.onkeydown = event => { if (event.key == "Backspace") document.title += " Backspace" }
</script>"""


def test_key_a_millisecond_behind_a_pick_follows_it(seat):
    seat.keys(seat.type_for("hel", "hello"), "w", gap=0.001)
    seat.holds("hello w")


def test_pick_straight_behind_a_letter_takes_the_word_that_was_shown(seat):
    pick = seat.type_for("hel", "hello")
    seat.daemon.process.send_signal(signal.SIGSTOP)
    seat.keys("p", pick)
    seat.daemon.process.send_signal(signal.SIGCONT)
    seat.holds("hello ")


def test_undo_leaves_accents_and_emoji_before_it_whole(seat):
    earlier = "e\u0301 👩‍👩‍👧 "
    (file := seat.rig.folder / "clip").write_text(earlier)
    owner = seat.rig.start("xclip", "-quiet", "-selection", "clipboard", file)
    wait_for(lambda: seat.rig.run("xclip", "-o", "-selection", "clipboard"), earlier.strip())
    seat.keys("Ctrl+v")
    seat.holds(earlier)
    seat.rig.end(owner)
    seat.pick("londo", "London")
    seat.holds(earlier + "London ")
    seat.keys("F6")
    seat.holds(earlier + "londo")


def test_applications_own_completion_gets_no_backspace_and_hides_the_list(seat):
    """The browser is stopped, so that the pick is made before its selection can be read."""
    page = seat.use("chromium", html=INLINE)
    pick = seat.type_for("he", "hello")
    os.killpg(page.process.pid, signal.SIGSTOP)
    seat.keys("l", pick)
    seat.rig.settle([seat.key_process, seat.daemon.process.pid])
    os.killpg(page.process.pid, signal.SIGCONT)
    seat.holds("hello ")
    seat.clear()
    seat.type_for("he", "hello")
    seat.keys("l")
    seat.holds("helsinki")
    wait_for(lambda: seat.daemon.listed, [])
    title = lambda: seat.rig.run("xdotool", "getwindowname", page.window)  # noqa: E731
    wait_for(lambda: title().partition(" - ")[0], "Page completed completed")
    seat.close("chromium")


def test_pick_key_in_another_window_is_that_windows(seat):
    terminal = seat.use("xterm")
    editor = seat.use("mousepad")
    pick = seat.type_for("hel", "hello")
    terminal.activate()
    seat.keys(pick, "a")
    wait_for(terminal.text, "\x1bOPa")
    assert editor.text() == "hel"
    seat.close("xterm")


def test_word_after_a_bracket_or_a_slash_is_completed(seat):
    seat.typist.type("(wor")
    seat.keys(seat.offered("word", 3), *"a/mu")
    seat.keys(seat.offered("music", 2))
    seat.holds("(word a/music ")


@pytest.mark.parametrize("sign", [signal.SIGKILL, signal.SIGSTOP], ids=["kill", "stop"])
def test_keyboard_works_on_whenever_the_daemon_is_hit(seat, sign):
    """Escape stands for any claimed key here, as mousepad has no use for it."""
    for delay in random.Random(sign).sample(range(0, 4000, 100), 4):
        seat.begin()
        seat.clear()
        seat.type_for("hel", "hello")
        seat.keys("F2", "x")
        time.sleep(delay / 1e6)
        seat.daemon.process.send_signal(sign)
        seat.keys("Escape", *"yz.")
        wait_for(lambda: seat.app.text() in ("help xyz.", "helxyz."), seconds=20)
        if sign == signal.SIGKILL:
            wait_for(lambda: not processes.is_alive(seat.key_process))
        seat.daemon.process.send_signal(signal.SIGCONT)


@pytest.mark.parametrize("sign", [signal.SIGKILL, signal.SIGSTOP], ids=["kill", "stop"])
def test_key_process_that_is_hit_frees_the_keyboard_and_is_replaced(seat, sign):
    seat.type_for("hel", "hello")
    os.kill(first := seat.key_process, sign)
    seat.keys("F2", *"p ")
    seat.holds("help ")
    wait_for(lambda: set(processes.key_processes(seat.daemon.process.pid)) - {first})
    seat.find_key_process()
    seat.rig.settle([seat.key_process, seat.daemon.process.pid])
    seat.pick("wor", "world")
    seat.holds("help world ")


def test_new_application_is_heard_after_the_accessibility_registry_restarts(seat):
    """The registry tells each application which events are wanted, and a new one knows of none."""
    seat.close("mousepad")
    seat.rig.kill_accessibility_registry()
    seat.use("mousepad")
    seat.pick("hel", "hello")
    seat.holds("hello ")
    seat.keys("Ctrl+f")
    seat.wait_for_field("line")
    seat.close("mousepad")
