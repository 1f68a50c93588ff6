"""The windows on a real X server, with a window manager, a tray and theme services."""

import re
import signal
import subprocess
import sys

import pytest

from foretype.ui.look import COLOURS
from foretype.views import BoardView, Cell, CellChosen, Entry, EntryClicked, Painted, Popup, Status
from foretype_platform.events import Rect
from ui_puppet import Puppet
from waiting import wait_for

pytestmark = pytest.mark.x11
POPUP, BOARD = "Foretype suggestions", "Foretype board"
ENTRIES = tuple(Entry(f"F{n}", word, 2) for n, word in enumerate(["tea", "team", "tell"], 1))
PORTAL = """
import asyncio
from dbus_next import Variant
from dbus_next.aio import MessageBus
from dbus_next.service import ServiceInterface, method, signal

class Portal(ServiceInterface):
    @method()
    def Read(self, space: "s", key: "s") -> "v":
        return Variant("v", Variant("u", int(key == "color-scheme")))

    @signal()
    def SettingChanged(self) -> "ssv":
        return ["org.freedesktop.appearance", "color-scheme", Variant("u", 1)]

async def main():
    bus, portal = await MessageBus().connect(), Portal("org.freedesktop.portal.Settings")
    bus.export("/org/freedesktop/portal/desktop", portal)
    await bus.request_name("org.freedesktop.portal.Desktop")
    portal.SettingChanged()
    await bus.wait_for_disconnect()

asyncio.run(main())
"""

PANEL = """
import asyncio
from dbus_next import Message
from dbus_next.aio import MessageBus
from dbus_next.service import PropertyAccess, ServiceInterface, dbus_property, method

class Watcher(ServiceInterface):
    @dbus_property(PropertyAccess.READ)
    def IsStatusNotifierHostRegistered(self) -> "b":
        return True

    @method()
    def RegisterStatusNotifierItem(self, service: "s"):
        asyncio.ensure_future(print_labels(service))

async def print_labels(service):
    # An icon registers a moment before it has a menu. A real panel then waits for NewMenu.
    layout = (service, "/MenuBar", "com.canonical.dbusmenu", "GetLayout")
    while True:
        reply = await bus.call(Message(*layout, signature="iias", body=[0, -1, []]))
        if not reply.error_name and reply.body[1][2]:
            break
        await asyncio.sleep(0.05)
    items = [item.value[1] for item in reply.body[1][2]]
    print([item["label"].value for item in items if "label" in item], flush=True)

async def main():
    global bus
    bus = await MessageBus().connect()
    bus.export("/StatusNotifierWatcher", Watcher("org.kde.StatusNotifierWatcher"))
    await bus.request_name("org.kde.StatusNotifierWatcher")
    await bus.wait_for_disconnect()

asyncio.run(main())
"""


def show(puppet, caret):
    version = len(puppet.posted(Painted)) + 1
    puppet.show_popup(Popup(version, ENTRIES, caret))
    wait_for(lambda: len(puppet.posted(Painted)), version)


def wait_for_scheme(screen, scheme):
    wait_for(lambda: screen.main_colour(POPUP), COLOURS[scheme].paper)


def test_no_window_takes_the_focus_when_shown_or_clicked(rig, screen):
    terminal, puppet = rig.open("xterm"), Puppet(rig)
    lost_focus = screen.watch_focus(terminal.window)
    puppet.show_welcome()
    screen.box("Welcome to Foretype")
    show(puppet, Rect(100, 100, 1, 20))
    x, y, width, height = screen.box(POPUP)
    screen.click(x + width / 2, y + height / 2)
    assert wait_for(lambda: puppet.posted(EntryClicked))[0].slot == 1
    puppet.show_board(BoardView(((Cell("a"), Cell("b")),)))
    x, y, width, height = screen.box(BOARD)
    screen.click(x + width * 0.7, y + height * 0.6)
    assert wait_for(lambda: puppet.posted(CellChosen))[0].column == 1
    puppet.notify("There is no tray here")
    x, y, _, _ = screen.box("Foretype notice")
    screen.click(x + 20, y + 20)
    wait_for(lambda: not screen.find("Foretype notice"))
    assert not lost_focus()


@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_the_popup_is_by_the_caret_on_each_of_two_monitors(rig, screen, scale):
    rig.run("xrandr", "--setmonitor", "left", "640/170x800/210+0+0", "screen")
    rig.run("xrandr", "--setmonitor", "right", "640/170x800/210+640+0", "none")
    puppet = Puppet(rig, QT_SCALE_FACTOR=str(scale))
    for x, y in [(3, 0), (300, 400), (635, 770), (645, 300), (1000, 100), (1275, 770), (200, 9)]:
        show(puppet, Rect(x, y, 1, 30))
        left, top, width, height = screen.box(POPUP)
        edge = x // 640 * 640
        assert edge <= left <= x <= left + width <= edge + 641
        assert top >= 0 and top + height <= 800 and height > 70 * scale
        assert 0 <= max(top - (y + 30), y - (top + height)) <= 8 * scale


def test_the_board_keeps_windows_off_its_strip_and_stays_above_a_full_screen(rig, screen):
    def room():
        return int(re.findall(r"\d+", rig.run("xprop", "-root", "_NET_WORKAREA"))[3])

    puppet = Puppet(rig, QT_SCALE_FACTOR="2")
    for _ in range(2):
        puppet.show_board(None)
        wait_for(room, 800)
        puppet.show_board(BoardView(((Cell("a"),),), row=0))
        wait_for(room, 480)
        assert screen.box(BOARD) == (0, 480, 1280, 320)
    rig.start("xterm", "-fullscreen", "-bg", "red", "-T", "film", "-e", "sleep", "600")
    wait_for(lambda: screen.box("film"), (0, 0, 1280, 800))
    wait_for(lambda: screen.main_colour("film"), "#ff0000")
    assert screen.main_colour(BOARD) == "#000000"


def test_the_board_follows_a_change_of_monitor(rig, screen):
    Puppet(rig).show_board(BoardView(((Cell("a"),),)))
    assert screen.box(BOARD) == (0, 480, 1280, 320)
    rig.run("xrandr", "--setmonitor", "*small", "640/170x500/130+0+0", "screen")
    wait_for(lambda: screen.box(BOARD), (0, 300, 640, 200))


def test_the_popup_follows_xsettings_theme_and_font(rig, screen):
    file = rig.folder / "xsettings"
    file.write_text('Net/ThemeName "Adwaita-dark"\n')
    puppet = Puppet(rig)
    show(puppet, Rect(100, 100, 1, 20))
    wait_for_scheme(screen, "light")
    height = screen.box(POPUP)[3]
    manager = rig.start("xsettingsd", "-c", file)
    wait_for_scheme(screen, "dark")
    file.write_text('Gtk/FontName "DejaVu Sans 22"\nNet/ThemeName "HighContrast"\n')
    manager.send_signal(signal.SIGHUP)
    wait_for_scheme(screen, "high-contrast")
    assert screen.box(POPUP)[3] > height * 1.7


def test_the_popup_follows_gsettings_and_the_portal(rig, screen):
    rig.env["GSETTINGS_BACKEND"] = "dconf"
    rig.run("gsettings", "set", "org.gnome.desktop.interface", "color-scheme", "prefer-dark")
    puppet = Puppet(rig)
    show(puppet, Rect(100, 100, 1, 20))
    wait_for_scheme(screen, "dark")
    rig.run("gsettings", "set", "org.gnome.desktop.interface", "color-scheme", "default")
    wait_for_scheme(screen, "light")
    rig.start(sys.executable, "-c", PORTAL)
    wait_for_scheme(screen, "dark")


def test_the_tray_icon_joins_a_late_tray_and_outlives_its_restart(rig, screen):
    def docked():
        tree = rig.run("xwininfo", "-tree", "-name", "panel")
        return re.findall(r'(0x\w+) "foretype"', tree)

    puppet = Puppet(rig)
    puppet.show_status(Status("on"))
    for restarted in (False, True):
        tray = rig.start("trayer", "--edge", "top", "--align", "right", "--widthtype", "request")
        (icon,) = wait_for(docked)
        wait_for(lambda: "IsViewable" in rig.run("xwininfo", "-id", icon))  # noqa: B023
        if not restarted:
            rig.end(tray)
            wait_for(lambda: not docked())
    x, y, width, height = screen.box_of(icon)
    screen.click(x + width / 2, y + height / 2, button=3)
    screen.box("Foretype menu")
    rig.run("xdotool", "key", "Down", "Return")
    wait_for(lambda: ("set_paused", (True,)) in puppet.told)


def test_the_tray_icon_joins_a_late_or_restarted_panel_on_the_bus(rig):
    show(Puppet(rig), None)
    for _ in range(2):
        panel = rig.start(sys.executable, "-c", PANEL, stdout=subprocess.PIPE)
        assert b"Off the record" in panel.stdout.readline()
        rig.end(panel)


def test_with_no_daemon_switches_are_set_up_and_locking_is_turned_off(rig, screen):
    def locks():
        return rig.run("gsettings", "get", "org.gnome.desktop.screensaver", "lock-enabled")

    def press(title, *keys):
        wait_for(lambda: rig.run("xdotool", "getactivewindow", "getwindowname"), title)
        rig.run("xdotool", "key", *keys)

    rig.env |= {"GSETTINGS_BACKEND": "dconf", "XDG_CURRENT_DESKTOP": "ubuntu:GNOME"}
    window = rig.start("foretype", "settings")
    press("Foretype settings", "Down", "Down", "alt+u")
    press("Set up switches", "Return")
    assert locks() == "true"
    wait_for(lambda: press("Set up switches", "alt+l") or locks(), "false")
    press("Set up switches", "alt+t")
    press("Foretype settings", "Escape")
    assert window.wait(30) == 0
    assert 'select = "Return"' in (rig.home / "config.toml").read_text()


@pytest.mark.parametrize("display", ["", "nothing"])
def test_with_no_display_it_carries_on_without_windows(rig, display):
    puppet = Puppet(rig, DISPLAY=display and str(rig.folder / display))
    assert puppet.told == [("started", (False,))]
    puppet.show_popup(Popup(1, ENTRIES))
    puppet.notify("Nobody sees this")
    puppet.open_settings()
    rig.configure("[privacy]\nlearn = false\n")
    wait_for(lambda: puppet.told[1:], [("reload_settings", ())])
    puppet.close()
    assert puppet.process.wait(30) == 0
