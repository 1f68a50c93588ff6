from foretype import config, paths
from foretype.settings import AppRule, Settings
from foretype.ui.app import QtDesktop
from foretype.ui.tray_windows import WM_QUERYENDSESSION, WindowsTray
from foretype.views import Status
from foretype_platform.windows.win32 import user32
from ui_tools import until


def entry(menu, label):
    return next((item for item in menu or () if item.text == label), None)


def test_pystray_shows_the_same_menu_and_its_choices_are_carried_out(app, controls):
    desktop = QtDesktop(controls, Settings())
    desktop.show_status(Status("paused", app="notepad"))
    icon = desktop._tray.icon._icon
    rules = until(lambda: icon.visible and entry(icon.menu, "In notepad")).submenu
    assert icon.title == "Foretype is paused"
    assert entry(icon.menu, "Pause").checked
    entry(icon.menu, "Pause")(icon)
    entry(rules, "Never learn")(icon)
    until(lambda: controls.calls == [("paused", False), "reload"])
    assert config.load(paths.config_file()).apps == {"notepad": AppRule(learn=False)}
    desktop._tray.icon.close()


def test_icon_takes_a_long_notice_and_lets_windows_shut_down(app):
    tray = WindowsTray(print)
    until(lambda: tray._icon.visible)
    tray.notify("🙂" * 300)
    tray.show("on", "🙂" * 300, ())
    assert tray._icon.title == "🙂" * 63
    assert user32.SendMessageW(tray._icon._hwnd, WM_QUERYENDSESSION, 0, 0)
    tray.close()
