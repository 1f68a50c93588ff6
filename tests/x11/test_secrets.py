"""A password is typed in each kind of place, and must turn up in no popup, file or log."""

import time

import pytest

from waiting import wait_for
from x11_seat import seated

pytestmark = pytest.mark.x11

PASSWORD = "the red Vexquorn is here"
QT = """
from PySide6.QtWidgets import QApplication, QLineEdit
app, entry = QApplication([]), QLineEdit(echoMode=QLineEdit.EchoMode.Password)
entry.show()
app.exec()
"""
GTK = """
import ctypes
gtk = ctypes.CDLL("libgtk-3.so.0")
gtk.gtk_window_new.restype = gtk.gtk_entry_new.restype = ctypes.c_void_p
gtk.gtk_init(None, None)
window, entry = ctypes.c_void_p(gtk.gtk_window_new(0)), ctypes.c_void_p(gtk.gtk_entry_new())
gtk.gtk_entry_set_visibility(entry, 0)
gtk.gtk_container_add(window, entry)
gtk.gtk_widget_show_all(window)
gtk.gtk_main()
"""
# The page moves the focus by itself after "go", and Escape reveals the password.
PAGE = """<textarea id=a autofocus oninput="if (a.value.endsWith('go')) b.focus()"></textarea>
<input id=b type=password onkeydown="if (event.key == 'Escape') b.type = 'text'">"""
WEB_TERMINAL = """<input autofocus>
<textarea style="opacity: 0; width: 9px; height: 17px" oninput="value = ''"></textarea>"""
EVERYTHING_ON = "".join(
    f"[apps.{app}]\nsuggest = true\nlearn = true\n" for app in ("xterm", "chromium", '"-c"')
)


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with seated(tmp_path_factory.mktemp("secrets"), EVERYTHING_ON) as desk:
        yield desk
        with desk.using("mousepad"):
            desk.type_for("We met Quillfeather there and we were very happ", "happy")
        desk.rig.run("foretype", "quit")
        assert desk.daemon.process.wait(30) == 0
        files = [desk.rig.log, *(file for file in desk.rig.home.rglob("*") if file.is_file())]
        kept = b"".join([*(file.read_bytes() for file in files), *desk.daemon.output]).lower()
        assert b"quillfeather" in kept, "the search must be able to find a learned word"
        assert b"vexq" not in kept


def type_password(desk):
    wait_for(lambda: desk.daemon.listed, [])
    shown = len(desk.daemon.history)
    desk.typist.type(f"{PASSWORD} {PASSWORD[:12]}", gap=0.02)
    time.sleep(0.3)  # time for a list to show, if one were coming
    assert desk.daemon.history[shown:] == []


@pytest.mark.parametrize("program", [GTK, QT], ids=["gtk", "qt"])
def test_masked_entry(desk, program):
    process = desk.rig.start("python", "-c", program)
    desk.wait_for_field("secret")
    type_password(desk)
    desk.rig.end(process)
    desk.wait_for_field("unknown")


def test_masked_entry_of_gtk_4_which_gives_its_real_text(desk):
    with desk.using("gtk4"):
        desk.keys("Tab")
        desk.wait_for_field("line")
        type_password(desk)
        desk.wait_for_field("secret")
        desk.keys("Tab")
        desk.wait_for_field("line")
        desk.type_for("Tomorr", "Tomorrow")


def test_browser_field_that_takes_the_focus_by_itself_and_is_then_revealed(desk):
    with desk.using("chromium", html=PAGE):
        desk.type_for("Tomorr", "Tomorrow")
        desk.typist.type(f"ow go{PASSWORD} {PASSWORD[:12]}")
        desk.wait_for_field("secret")
        desk.typist.keys("Escape")
        type_password(desk)
        desk.typist.keys("Shift+Tab")
        desk.wait_for_field("prose")
        desk.typist.keys("Tab")
        desk.wait_for_field("secret")
        type_password(desk)
    assert "vexq" not in str(desk.daemon.history).lower()


def test_web_terminal_is_not_prose(desk):
    with desk.using("chromium", "line", html=WEB_TERMINAL):
        desk.typist.keys("Tab")
        desk.wait_for_field("unknown")


def test_terminal_prompt_after_sudo(desk):
    with desk.using("xterm", "unknown") as app:
        wait_for(lambda: desk.daemon.status["app"], "xterm")
        desk.typist.type("sudo ls\n")
        wait_for(app.text, "sudo ls\n")
        type_password(desk)
        desk.type_for("\nthank you very muc", "much")


def test_screen_locker(desk):
    with desk.using("mousepad") as app:
        desk.type_for("Tomorr", "Tomorrow")
        locker = desk.rig.start("i3lock", "--nofork")
        desk.wait_for_field("secret")
        type_password(desk)
        desk.rig.end(locker)
        desk.wait_for_field("prose")
        desk.pick("ow mornin", "morning")
        wait_for(app.text, "Tomorrow morning ")
