import pytest
from PySide6.QtWidgets import QMenu

from foretype import config, paths
from foretype.settings import AppRule, Settings
from foretype.ui.app import QtDesktop
from foretype.ui.icon import icon
from foretype.views import Status
from ui_tools import idle, until


@pytest.fixture
def desktop(app, controls):
    return QtDesktop(controls, Settings())


def entry(desktop, *labels):
    def find():
        menu, found = desktop._tray.icon.menu, None
        for label in labels:
            found = next((action for action in menu.actions() if action.text() == label), None)
            if found is None:
                return None
            menu = next((m for m in menu.findChildren(QMenu) if m.menuAction() == found), None)
        return found

    return until(find)


def settings():
    return config.load(paths.config_file())


def windows(app, title):
    return [w for w in app.topLevelWidgets() if w.isVisible() and w.windowTitle() == title]


def test_the_menu_tells_the_state_the_reason_and_the_savings(desktop):
    desktop.show_status(Status("silent", "a password field", keystrokes_saved=12345))
    assert not entry(desktop, "Silent here: a password field").isEnabled()
    assert entry(desktop, "12,345 keystrokes saved")


def test_each_state_has_an_icon_of_its_own(app):
    images = [icon(s).pixmap(22).toImage() for s in ("on", "paused", "off-the-record", "silent")]
    assert all(not image.isNull() and images.count(image) == 1 for image in images)


def test_pause_resume_and_quit_reach_the_daemon(desktop, controls):
    entry(desktop, "Pause").trigger()
    desktop.show_status(Status("paused"))
    entry(desktop, "Foretype is paused")
    entry(desktop, "Pause").trigger()
    entry(desktop, "Quit").trigger()
    until(lambda: controls.calls == [("paused", True), ("paused", False), "quit"])


def test_off_the_record_and_languages_are_saved(desktop):
    entry(desktop, "Off the record").trigger()
    entry(desktop, "Language", "Deutsch").trigger()
    until(lambda: settings().suggestions.languages == ("en", "de"))
    assert settings().privacy.off_the_record


def test_a_rule_is_for_the_application_that_was_last_written_in(desktop):
    desktop.show_status(Status("on", app="r&d"))
    desktop.show_status(Status("silent", app="foretype"))
    entry(desktop, "In r&&d", "Never suggest").trigger()
    until(lambda: settings().apps == {"r&d": AppRule(suggest=False)})


def test_a_change_that_cannot_be_saved_is_told_and_not_ticked(app, desktop):
    paths.config_file().write_text("[privacy]\nlearn = flase\n")
    entry(desktop, "Off the record").trigger()
    (notice,) = until(lambda: windows(app, "Foretype notice"))
    assert "line 2: learn" in notice.messages[0]
    until(lambda: not entry(desktop, "Off the record").isChecked())


def test_the_welcome_shows_once_and_not_in_a_chosen_home(app, desktop, monkeypatch):
    desktop.first_run()
    idle(0)
    assert not windows(app, "Welcome to Foretype")
    file = paths.config_file()
    monkeypatch.setattr(paths, "config_file", lambda: file)
    monkeypatch.setattr(paths, "data_folder", lambda: file.parent)
    monkeypatch.setattr(paths, "home", lambda: None)
    desktop.first_run()
    until(lambda: windows(app, "Welcome to Foretype"))[0].close()
    desktop.first_run()
    idle(0)
    assert not windows(app, "Welcome to Foretype")
