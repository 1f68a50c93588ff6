from foretype import config, paths
from foretype.settings import AppRule, Settings
from foretype.ui.app import QtDesktop
from foretype.views import Status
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
