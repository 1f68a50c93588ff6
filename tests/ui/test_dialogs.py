import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QWidget,
)

from foretype import config, paths
from foretype.settings import AppRule, Settings
from foretype.ui.dialogs import Dialogs
from foretype.ui.dialogs.listener import KeyDialog, Listener
from foretype.ui.dialogs.switch_setup import SwitchSetup
from foretype.ui.theme import DesktopTheme
from foretype_engine.personal.manage import LearnedWords
from ui_tools import named, until

Key = Qt.Key
CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
)


@pytest.fixture
def dialogs(app, controls):
    return Dialogs(controls, DesktopTheme(None))


@pytest.fixture
def window(dialogs):
    dialogs.open_settings()
    return activated(dialogs.settings_window)


def activated(window):
    window.activateWindow()
    until(window.isActiveWindow)
    return window


def page(window, name):
    (item,) = window.names.findItems(name, Qt.MatchFlag.MatchExactly)
    window.names.setCurrentItem(item)
    return window


def write(widget, text):
    widget.setFocus()
    widget.selectAll()
    QTest.keyClicks(widget, text)
    QTest.keyClick(widget, Key.Key_Tab)


def press(window, name):
    QTest.keyClick(named(window, name), Key.Key_Space)


def opened(window, kind):
    return activated(until(lambda: window.findChild(kind)))


def choose_file(window, path):
    dialog = opened(window, QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def says(window, words):
    return any(words in label.text() for label in window.findChildren(QLabel) if label.isVisible())


def settings():
    return config.load(paths.config_file())


def test_every_control_has_a_name_and_is_reached_by_tab(app, window):
    for _ in range(window.names.count()):
        visible = {w for w in window.findChildren(QWidget) if w.isVisible() and w.isEnabled()}
        wanted = {
            w for w in visible if isinstance(w, CONTROLS) and not isinstance(w.parent(), CONTROLS)
        }
        reached = set()
        for _ in wanted:
            QTest.keyClick(app.focusWidget(), Key.Key_Tab)
            reached.add(app.focusWidget())
        assert reached == wanted
        assert all(control.accessibleName() for control in wanted)
        assert len(wanted) > 5
        row = window.names.currentRow()
        QTest.keyClick(app.focusWidget(), Key.Key_Tab, Qt.KeyboardModifier.ControlModifier)
        assert window.names.currentRow() == (row + 1) % window.names.count()
    assert not paths.config_file().exists()  # looking changes nothing


def test_changes_are_saved_and_the_daemon_is_told(window, controls):
    QTest.keyClick(named(window, "Length"), Key.Key_Up)
    QTest.keyClick(named(window, "Theme"), Key.Key_End)
    QTest.keyClick(named(window, "Font size"), Key.Key_Up)
    press(window, "Speak the suggestions")
    saved = settings()
    assert (saved.suggestions.count, saved.speech.suggestions) == (6, True)
    assert (saved.appearance.theme, saved.appearance.font_size) == ("high-contrast", 12)
    assert "reload" in controls.calls


def test_a_clashing_key_is_refused_with_the_reason(window):
    undo = named(page(window, "Keys"), "Undo a pick")
    write(undo, "f2")
    assert window.problem.text() == "⚠ Not changed. keys.undo: F2 is both keys.pick and keys.undo"
    assert (undo.text(), settings()) == ("F6", Settings())
    write(undo, "ctrl+alt+z")
    assert (undo.text(), window.problem.isVisible()) == ("Ctrl+Alt+Z", False)


def test_a_key_can_be_bound_by_pressing_it(window):
    press(page(window, "Keys"), "Press the key for Speak the list")
    listener = opened(window, KeyDialog).findChild(Listener)
    QTest.keyClick(listener, Key.Key_F9, Qt.KeyboardModifier.ControlModifier)
    until(lambda: settings().keys.speak == "Ctrl+F9")


def test_an_edit_of_the_file_shows_and_a_mistake_in_it_locks_the_pages(window):
    paths.config_file().write_text("[suggestions]\ncount = 99\n")
    until(lambda: "line 2: suggestions.count" in window.problem.text())
    assert not window.pages.isEnabled()
    paths.config_file().write_text("[suggestions]\ncount = 9\n")
    until(lambda: named(window, "Length").value() == 9)
    assert window.pages.isEnabled() and not window.problem.isVisible()


def test_the_last_language_stays_on(window):
    press(page(window, "Languages"), "Deutsch")
    press(window, "English")
    press(window, "Deutsch")
    assert settings().suggestions.languages == ("de",)
    assert named(window, "Deutsch").isChecked()


def test_a_file_that_is_no_model_is_refused(window, tmp_path):
    (tmp_path / "notes.txt").write_text("not a model")
    press(page(window, "Languages"), "Choose Model file")
    choose_file(window, tmp_path / "notes.txt")
    assert "notes.txt" in window.problem.text()
    assert settings() == Settings()


def test_a_rule_is_added_and_removed(window):
    write(named(page(window, "Applications"), "Application"), "XTerm")
    QTest.keyClick(named(window, "Learning"), Key.Key_End)
    press(window, "Save rule")
    assert settings().apps == {"xterm": AppRule(learn=False)}
    press(window, "Remove rule")
    assert settings().apps == {}


def test_an_abbreviation_is_added_and_removed(window):
    write(named(page(window, "Abbreviations"), "Short form"), "kr")
    named(window, "Stands for").setPlainText("Kind regards,\n<Sam>")
    press(window, "Save")
    assert settings().abbreviations == {"kr": "Kind regards,\n<Sam>"}
    named(window, "Abbreviations", QAbstractItemView).choose("kr")
    press(window, "Remove")
    assert settings().abbreviations == {}


def test_abbreviations_are_imported_from_espanso(window, tmp_path):
    (tmp_path / "base.yml").write_text(
        'matches:\n  - trigger: "brb"\n    replace: "be right back"\n'
    )
    press(page(window, "Abbreviations"), "Import from espanso…")
    choose_file(window, tmp_path / "base.yml")
    until(lambda: says(window, "Imported 1 abbreviation"))
    assert named(window, "Abbreviations", QAbstractItemView).topLevelItemCount() == 1


def test_quick_phrases_are_saved_one_a_line(window):
    named(page(window, "Board"), "Quick phrases, one a line").setPlainText("Tea, please\n\n No \n")
    until(lambda: settings().board.phrases == ("Tea, please", "No"))


def test_learned_words_are_listed_added_forgotten_and_erased(window):
    learned = LearnedWords(paths.data_folder(), print)
    learned.approve(["Zorblat", "quuxly"])
    table = named(page(window, "Learned words"), "Learned words", QAbstractItemView)
    until(lambda: table.topLevelItemCount() == 2)
    table.choose("Zorblat")
    press(window, "Forget")
    until(lambda: table.topLevelItemCount() == 1)
    write(named(window, "Find or add a word"), "Frobnitz")
    press(window, "Keep")
    until(lambda: says(window, "Showing 1 of 2"))
    assert {entry.word for entry in learned.entries()} == {"quuxly", "Frobnitz"}
    press(window, "Erase all…")
    next(b for b in opened(window, QMessageBox).buttons() if b.text() == "Erase").click()
    until(lambda: says(window, "Showing 0 of 0"))
    assert learned.entries() == []


@pytest.fixture
def set_up(window):
    press(page(window, "Switches"), "Set up switches…")
    return opened(window, SwitchSetup)


def test_switch_set_up_takes_two_switches_and_lets_go(set_up, controls):
    assert says(set_up, "Press your switch") and says(set_up, "lock screen")
    QTest.keyClick(set_up.findChild(Listener), Key.Key_Tab)
    until(named(set_up, "Add a second switch").isEnabled)
    assert controls.heard is None
    press(set_up, "Add a second switch")
    controls.heard("Tab")
    until(lambda: says(set_up, "That was the first switch"))
    controls.heard("Button1")  # someone working the dialog
    controls.heard("Pad2")
    until(lambda: says(set_up, "Pad2 moves"))
    press(set_up, "Start scanning")
    switches = settings().switches
    assert (switches.select, switches.step, switches.method) == ("Tab", "Pad2", "step")
    assert controls.heard is None


def test_switch_set_up_stops_listening_when_it_is_left_or_cancelled(window, set_up, controls):
    assert controls.heard
    other = QWidget()
    other.show()
    activated(other)
    assert controls.heard is None
    activated(set_up)
    assert controls.heard
    QTest.keyClick(set_up.findChild(Listener), Key.Key_Escape)
    assert (controls.heard, settings()) == (None, Settings())


def test_switch_set_up_says_so_where_it_cannot_turn_off_locking(set_up, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "")
    press(set_up, "Turn off locking when idle")
    assert says(set_up, "can't change that here")


def test_the_welcome_checks_f1_and_offers_other_keys(dialogs, controls):
    dialogs.show_welcome()
    welcome = activated(dialogs.welcome)
    press(welcome, "Check F1")
    controls.heard("XF86AudioMute")
    until(lambda: says(welcome, "not F1"))
    QTest.keyClick(named(welcome, "Pick keys"), Key.Key_Down)
    assert (settings().keys.pick[4], settings().keys.undo) == ("Alt+5", "Alt+6")
    press(welcome, "Check Alt+1")
    QTest.keyClick(welcome.findChild(Listener), Key.Key_1, Qt.KeyboardModifier.AltModifier)
    assert says(welcome, "Alt+1 works")
