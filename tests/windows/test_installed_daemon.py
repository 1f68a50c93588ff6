"""Foretype as the installer leaves it, under Wine. xdotool stands in for the keyboard."""

import shutil

import pytest

import wine as rig
from checkout import copy_checkout
from waiting import wait_for

pytestmark = [pytest.mark.windows, pytest.mark.timeout(600)]

F1 = 0x70
RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
UNINSTALL_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Foretype"
# No bounce filter, as these picks follow each other faster than anyone's.
SETTINGS = "[keys]\ntremor_ms = 0\n"


class Desk:
    def __init__(self, wine, agent):
        self.wine, self.agent = wine, agent
        self.home = wine.folder / "home"
        (self.profile,) = wine.folder.glob("prefix/drive_c/users/[!P]*")
        self.folder = self.profile / "AppData/Local/Programs/Foretype"
        # The rig's libraries count as installed, so pip has only Foretype to build and put in.
        self.env = {
            "PYTHONPATH": rig.on_z(rig.RIG / "site"),
            "PIP_NO_INDEX": "1",
            "PIP_NO_BUILD_ISOLATION": "false",  # pip reads this one backwards
            "PIP_COMPILE": "false",
            "FORETYPE_HOME": rig.on_z(self.home),
        }

    def install(self):
        self.home.mkdir(exist_ok=True)
        (self.home / "config.toml").write_text(SETTINGS)
        checkout = self.wine.folder / "the checkout"
        copy_checkout(checkout)
        self.run(rig.PYTHON, rig.on_z(checkout / "daemon/foretype/install"), "--no-neural")
        shutil.rmtree(checkout)

    def run(self, *command):
        status, output = self.wine.run(*command, **self.env)
        assert status == 0, output
        return output

    def foretype(self, *arguments):
        return self.run(self.folder / "bin/foretype.exe", *arguments)

    def start(self):
        if not self.status():
            wait_for(self.agent.tray_icons, [])
            self.foretype("start")
        wait_for(self.agent.tray_icons)  # Wine gives a new icon the focus
        self.go_to("line", "line")
        self.go_to("notepad")

    def go_to(self, name, kind="prose"):
        self.field = name
        self.agent.set_text(name, "")
        self.agent.focus(name)
        app = "notepad" if name == "notepad" else "python"
        wait_for(lambda: (self.status()["app"], self.status()["field"]), (app, kind))

    def status(self):
        return self.agent.control("Status")

    def keys(self, *arguments):
        self.wine.outside("xdotool", *arguments)

    def type(self, text):
        self.keys("type", "--delay", "30", text)

    def holds(self, text):
        wait_for(lambda: self.agent.text(self.field), text, seconds=30)

    def windows(self):
        return self.agent.windows_of(self.agent.control("ProcessId"))

    def start_a_word(self):
        """Paused until the last letter, so that the list on screen is the one for all of them."""
        self.agent.control("Pause")
        self.type("It is unfortunate")
        self.holds("It is unfortunate")
        wait_for(self.windows, [])
        self.agent.control("Resume")
        self.type("l")
        self.holds("It is unfortunatel")
        wait_for(self.windows)
        self.wine.settle()


@pytest.fixture(scope="module")
def installed(wine, agent):
    desk = Desk(wine, agent)
    desk.install()
    yield desk
    agent.control("Quit")
    wait_for(lambda: agent.control("ProcessId") is None)


@pytest.fixture
def desk(installed):
    if not installed.folder.exists():
        installed.install()
    installed.start()
    return installed


def test_pick_completes_a_word_in_notepad(desk):
    desk.start_a_word()
    ((left, top, right, _),), (_, field_top, *_) = desk.windows(), desk.agent.box_of("notepad")
    assert left < 130 < right  # the caret, after 18 letters
    assert 10 < top - field_top < 40
    desk.keys("key", "F1")
    desk.holds("It is unfortunately ")
    desk.type(".")
    desk.holds("It is unfortunately.")


def test_click_on_the_list_picks_and_leaves_the_focus(desk):
    desk.start_a_word()
    ((left, top, *_),) = desk.windows()
    desk.keys("mousemove", str(left + 70), str(top + 24), "click", "1", "mousemove", "5", "700")
    desk.holds("It is unfortunately ")
    desk.type("so")
    desk.holds("It is unfortunately so")


def test_password_edit_gets_every_key_and_no_list(desk):
    desk.go_to("secret", "secret")
    desk.type("It is unfortunatel")
    desk.keys("key", "F1", "y")
    desk.holds("It is unfortunately")
    assert [F1, True, False] in desk.agent.keys_seen()
    assert (desk.windows(), desk.status()["field"]) == ([], "secret")


@pytest.mark.parametrize(
    ("switch", "press"), [("F9", ("key", "F9")), ("Button2", ("click", "2"))], ids=["key", "mouse"]
)
def test_switches_scan_the_list_and_pick(desk, switch, press):
    scanning = f'[switches]\nselect = "{switch}"\nstep = "F8"\nmethod = "step"\nscan = "list"\n'
    desk.foretype("quit")
    (desk.home / "config.toml").write_text(SETTINGS + scanning + "ignore_repeats_ms = 0\n")
    try:
        desk.start()
        desk.start_a_word()
        desk.keys("mousemove", "400", "400", "key", "F8", *press)
        desk.holds("It is unfortunately ")
    finally:
        (desk.home / "config.toml").write_text(SETTINGS)


def test_killed_daemon_comes_back_and_picks(desk):
    killed, icons = desk.agent.control("ProcessId"), set(desk.agent.tray_icons())
    desk.agent.kill(killed)
    wait_for(lambda: desk.status() and desk.agent.control("ProcessId") != killed)
    wait_for(lambda: set(desk.agent.tray_icons()) - icons)
    desk.start()
    desk.start_a_word()
    desk.keys("key", "F1")
    desk.holds("It is unfortunately ")


def test_doctor_hears_its_test_key_and_finds_nothing_broken(desk):
    said = desk.foretype("doctor")
    for topic in ("Keyboard hook", "Log-in", "Model", "Daemon"):
        assert f"ok     {topic}:" in said


def test_installer_registers_foretype_and_uninstall_undoes_it(desk):
    agent = desk.agent
    shortcut = desk.profile / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Foretype.lnk"
    assert agent.registry(RUN_KEY, "Foretype").endswith(
        r"\pythonw.exe -P -m foretype.control.keeper"
    )
    assert agent.registry("Environment", "Path").endswith(r"\Programs\Foretype\bin")
    assert "--or-settings".encode("utf-16-le") in shortcut.read_bytes()

    desk.run("cmd", "/c", *agent.registry(UNINSTALL_KEY, "UninstallString").split())
    assert desk.status() is None
    assert not desk.folder.exists()
    assert not shortcut.exists()
    assert agent.registry(RUN_KEY, "Foretype") is None
    assert agent.registry(UNINSTALL_KEY, "DisplayName") is None
    assert "Foretype" not in agent.registry("Environment", "Path")
    assert (desk.home / "config.toml").exists()
