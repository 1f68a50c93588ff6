"""The whole daemon, with real keys, in real applications."""

import signal
import stat
import time

import pytest

from foretype.testing import replay
from waiting import wait_for
from x11_seat import seated

pytestmark = pytest.mark.x11

RICH = '<div id=a contenteditable style="height: 200px"></div><script>a.focus()</script>'
CONFIG = '[keys]\ntremor_ms = 0\n[abbreviations]\nBws = "Best wishes,\\nThe team\\nLondon"'
APPLICATIONS = [
    pytest.param("mousepad", {}, id="gtk"),
    pytest.param("featherpad", {}, id="qt"),
    pytest.param("chromium", {}, id="chromium"),
    pytest.param("chromium", {"html": RICH}, id="chromium-rich"),
    pytest.param("writer", {}, id="writer"),
]


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with seated(tmp_path_factory.mktemp("apps"), CONFIG) as desk:
        yield desk


def holds(app, text):
    """Chromium shows an empty last line as two breaks, and may make a last space non-breaking."""
    wait_for(lambda: app.text().replace("\u00a0", " ").replace("\n\n", "\n"), text)


@pytest.mark.parametrize(("name", "options"), APPLICATIONS)
def test_text_comes_out_exactly(desk, name, options):
    with desk.using(name, **options) as app:
        desk.typist.keys(desk.type_for("Thank you very muc", "much"), ".", "Return")
        holds(app, "Thank you very much.\n")
        desk.pick("See you in londo", "London")
        holds(app, "Thank you very much.\nSee you in London ")
        desk.typist.keys("F6")
        holds(app, "Thank you very much.\nSee you in londo")
        desk.typist.keys(desk.type_for("n tomorr", "tomorrow"), *"or mp3")
        holds(app, "Thank you very much.\nSee you in london tomorrow or mp3")


@pytest.mark.parametrize(("name", "options"), APPLICATIONS)
def test_caret_follows_the_text_down_and_along(desk, name, options):
    with desk.using(name, **options):
        desk.type_for("Dear frien", "friend")
        first = desk.daemon.popup["caret"]
        desk.type_for("d,\nThank you very muc", "much")
        second = desk.daemon.popup["caret"]
        assert second["x"] > first["x"]
        assert 0.8 < (second["y"] - first["y"]) / first["height"] < 1.5


def test_caret_of_gtk_4_follows_its_window_over_the_screen(desk):
    with desk.using("gtk4") as app:
        for x, y, text, word in (
            (300, 200, "Dear frien", "friend"),
            (600, 400, "d tomorr", "tomorrow"),
        ):
            desk.rig.run("xdotool", "windowmove", "--sync", app.window, x, y)
            desk.type_for(text, word)
            caret = desk.daemon.popup["caret"]
            assert 40 < caret["x"] - x < 200
            assert 0 < caret["y"] - y < 60


def test_caret_of_qts_plain_editor_is_known_once_the_text_has_scrolled(desk):
    with desk.using("featherpad"):
        desk.type_for("Dear frien", "friend")
        top = desk.daemon.popup["caret"]
        desk.type_for("d" + "\nline" * 50 + "\nThank you very muc", "much")
        foot = desk.daemon.popup["caret"]
        assert 10 < (foot["y"] - top["y"]) / top["height"] < 45
        desk.keys("Up", "Up", "Up", "End")
        desk.type_for(" tomorr", "tomorrow")
        assert desk.daemon.popup["caret"]["y"] == foot["y"] - 3 * foot["height"]


@pytest.mark.parametrize(("name", "options"), APPLICATIONS)
def test_spelling_pick_and_expansion_of_several_lines_arrive_exactly(desk, name, options):
    with desk.using(name, **options) as app:
        desk.typist.type("That is not enuf")
        desk.typist.keys(desk.offered("enough", 2), ".")
        holds(app, "That is not enough.")
        desk.typist.type(" Bws")
        desk.typist.keys(desk.offered("Best wishes,\nThe team\nLondon", 1), *"at 5")
        holds(app, "That is not enough. Best wishes,\nThe team\nLondon at 5")


def test_picks_and_undo_are_exact_around_writers_autocorrect(desk):
    with desk.using("writer") as app:
        desk.typist.type("teh ")
        holds(app, "The ")
        desk.pick("next mornin", "morning")
        holds(app, "The next morning ")
        desk.typist.keys("F6")
        holds(app, "The next mornin")


def test_terminal_gets_suggestions_after_consent(desk):
    with desk.using("xterm", "unknown") as app:
        desk.typist.type("thank you very ")
        wait_for(lambda: desk.daemon.listed, ["suggest in xterm"])
        wait_for(lambda: desk.daemon.is_painted)
        desk.settle()
        desk.typist.keys("F1")
        wait_for(lambda: desk.daemon.status["state"], "on")
        desk.typist.keys(desk.type_for("muc", "much"), "!", "Return")
        holds(app, "thank you very much!\n")
    wait_for(lambda: "[apps.xterm]\nsuggest = true" in (desk.rig.home / "config.toml").read_text())


def test_single_line_gets_no_space_and_a_table_keeps_tab(desk):
    html = "<input autofocus><table border><tr><th>A<th>B<tr><td><textarea></textarea><td><input>"
    with desk.using("chromium", "line", html=html) as app:
        desk.pick("Tomorr", "Tomorrow")
        holds(app, "Tomorrow")
        desk.typist.keys("Tab")
        desk.wait_for_field("prose")
        desk.type_for("Tomorr", "Tomorrow")
        time.sleep(0.4)  # past the time at which Tab would complete
        desk.typist.keys("Tab")
        desk.wait_for_field("line")


def click_first_entry(desk, button):
    find = ("xdotool", "search", "--onlyvisible", "--name", "Foretype suggestions")
    popup = wait_for(lambda: desk.rig.run(*find))
    desk.rig.run("xdotool", "mousemove", "--window", popup, 60, 18, "click", button)
    desk.rig.run("xdotool", "mousemove", 0, 0)


def test_popup_and_its_keys_never_take_the_focus(desk):
    html = """<textarea autofocus rows=9 cols=60 onblur="value += 'BLUR'"></textarea>"""
    with desk.using("chromium", html=html) as app:
        desk.pick("Thank you very muc", "much")
        assert desk.type_for("tomorr", "tomorrow") == "F1"
        click_first_entry(desk, button=1)
        holds(app, "Thank you very much tomorrow ")
        desk.keys("a")
        holds(app, "Thank you very much tomorrow a")


def test_name_is_learned_and_a_right_click_forgets_it(desk):
    words = lambda: desk.rig.run("foretype", "words", "list")  # noqa: E731
    with desk.using("mousepad"):
        desk.type_for("We met Quillfeather there and we were very happ", "happy")
    wait_for(lambda: "Quillfeather" in words())
    with desk.using("mousepad"):
        desk.type_for("We met Quillf", "Quillfeather")
        assert desk.daemon.listed[0] == "Quillfeather"
        click_first_entry(desk, button=3)
        wait_for(lambda: "Quillfeather" not in words())


def test_pause_resume_and_a_second_daemon(desk):
    with desk.using("mousepad") as app:
        desk.type_for("Tomorr", "Tomorrow")
        desk.rig.run("foretype", "pause")
        wait_for(lambda: desk.daemon.listed, [])
        assert "paused" in desk.rig.run("foretype", "status")
        desk.rig.run("foretype", "resume")
        desk.pick("ow mornin", "morning")
        holds(app, "Tomorrow morning ")
    assert desk.rig.start("foretype", "run").wait(60) == 1
    assert "already running" in desk.rig.log.read_text()


def test_recording_replays_to_the_same_text(desk):
    file = desk.rig.folder / "typed.keys"
    with desk.using("mousepad") as app:
        recorder = desk.rig.start("foretype", "record", file)
        wait_for(lambda: desk.daemon.popup and desk.daemon.popup["recording"])
        desk.typist.keys(desk.type_for("Thank you very muc", "much"), ".")
        holds(app, "Thank you very much.")
        desk.type_for(" Tomorr", "Tomorrow")
        recorder.send_signal(signal.SIGINT)
        assert recorder.wait(30) == 0
    assert "pick much" in file.read_text()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert replay(file).text == "Thank you very much. Tomorr"
