"""A desktop of its own: Xvfb, a window manager, private buses, a typist, and real applications."""

import asyncio
import contextlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import processes
import watched_daemon
from waiting import wait_for

PROGRAMS = ["Xvfb", "openbox", "xdotool", "dbus-daemon", "mousepad", "featherpad", "xterm"]
CHROMIUM = """--no-first-run --disable-gpu --disable-quic --disable-background-networking
    --disable-component-update --disable-sync --no-default-browser-check --password-store=basic
    --test-type"""
_ASK = ("dbus-send", "--print-reply=literal")
ASK_PROCESS_ID = (
    *_ASK,
    "--dest=org.freedesktop.DBus",
    "/",
    "org.freedesktop.DBus.GetConnectionUnixProcessID",
)
ASK_ADDRESS = (*_ASK, "--dest=org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus.GetAddress")
# Edits its line as a shell would, and keeps all that was typed in a file.
TERMINAL = """
import os, sys, tty
tty.setcbreak(0)
text, keys = "", "\\b"  # the first, empty file shows that it is ready
while keys:
    for key in keys:
        text = text[:-1] if key in "\\b\\x7f" else text + key
        print("\\b \\b" if key in "\\b\\x7f" else key, end="", flush=True)
    with open(sys.argv[1] + ".new", "w") as file:
        file.write(text)
    os.replace(sys.argv[1] + ".new", sys.argv[1])
    keys = os.read(0, 4096).decode()
"""
WRITER_SETTINGS = """<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc">
<prop oor:name="ShowTipOfTheDay"><value>false</value></prop>
<prop oor:name="FirstRun"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Setup/Product">
<prop oor:name="ooSetupLastVersion"><value>99.9</value></prop></item>
</oor:items>
"""


class Rig:
    """Use as a context manager. All that it starts ends with it."""

    def __init__(self, folder, screen="1280x800x24"):
        if missing := [name for name in PROGRAMS if not shutil.which(name)]:
            pytest.skip(f"run tests/rigs/x11.sh for {', '.join(missing)}")
        self.folder = Path(folder)
        self.home = self.folder / "foretype"
        self.log = self.folder / "rig.log"
        self._screen = screen
        self._processes = []
        self._opened = 0
        (self.folder / "run").mkdir(mode=0o700)
        self.env = {
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
            "HOME": str(self.folder),
            "LANG": "C.UTF-8",
            "XDG_RUNTIME_DIR": str(self.folder / "run"),
            "XDG_SESSION_TYPE": "x11",
            "FORETYPE_HOME": str(self.home),
            "GSETTINGS_BACKEND": "memory",
            "GTK_USE_PORTAL": "0",
            "SAL_USE_VCLPLUGIN": "gtk3",
            "PYTHONPATH": str(Path(__file__).parent),
        }

    def __enter__(self):
        xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", self._screen, "-nolisten", "tcp"]
        self.env["DISPLAY"] = ":" + self._first_line(*xvfb, "-noreset")
        bus = ["dbus-daemon", "--session", "--nofork", "--print-address"]
        self.env["DBUS_SESSION_BUS_ADDRESS"] = self._first_line(*bus)
        self.start("openbox")
        wait_for(lambda: "0x" in self.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"))
        return self

    def __exit__(self, *_):
        for process in reversed(self._processes[:]):
            self.end(process)
        mark = os.environ.get("X_SERVER_CRASHED")  # for tests/run.sh
        if mark and self.log.exists() and b"Server aborting" in self.log.read_bytes():
            Path(mark).touch()

    def start(self, *command, stdout=None, **env):
        with self.log.open("a") as log:
            process = subprocess.Popen(
                [str(word) for word in command],
                env=self.env | env,
                stdin=subprocess.DEVNULL,
                stdout=stdout or log,
                stderr=log,
                start_new_session=True,
            )
        self._processes.append(process)
        return process

    def end(self, process):
        """End a process that `start` gave, with its children."""
        with contextlib.suppress(ProcessLookupError):
            is_server = process.args[0] == "Xvfb"  # it must remove its socket
            os.killpg(process.pid, signal.SIGTERM if is_server else signal.SIGKILL)
        process.wait()
        if process in self._processes:
            self._processes.remove(process)

    def run(self, *command):
        """The output of a short command, whether or not it succeeds."""
        words = [str(word) for word in command]
        return subprocess.run(words, env=self.env, capture_output=True, text=True).stdout.strip()

    def configure(self, toml):
        self.home.mkdir(exist_ok=True)
        (self.home / "config.toml").write_text(toml)

    def daemon(self, *arguments, **env):
        """`daemon("x11")` has the fixed word list, and `daemon("run", ...)` is `foretype run`."""
        command = [sys.executable, watched_daemon.__file__, *arguments]
        return watched_daemon.Watched(self.start(*command, stdout=subprocess.PIPE, **env))

    def settle(self, key_processes):
        """Wait until the keys of a list that has just been shown are grabbed.

        A test can press one within microseconds of the list, which no person can.
        """
        processes.wait_until_asleep(*key_processes, self._processes[0].pid)

    def kill_accessibility_bus(self):
        """The next program to ask for one gets a new one."""
        asked = self.run(*ASK_PROCESS_ID, "string:org.a11y.Bus")
        (bus,) = processes.children(launcher := int(asked.split()[-1]))
        os.kill(bus, signal.SIGKILL)
        wait_for(lambda: not processes.is_alive(launcher))

    def kill_accessibility_registry(self):
        address = self.run(*ASK_ADDRESS)
        on_bus = [ASK_PROCESS_ID[0], f"--bus={address}", *ASK_PROCESS_ID[1:]]
        registry = int(self.run(*on_bus, "string:org.a11y.atspi.Registry").split()[-1])
        os.kill(registry, signal.SIGKILL)
        wait_for(lambda: not processes.is_alive(registry))

    def screenshot(self, file):
        self.run("import", "-window", "root", file)

    def open(self, name, html="<textarea autofocus rows=10 cols=60></textarea>"):
        """Start mousepad, featherpad, gtk4, chromium, writer or xterm, in an empty field."""
        self._opened += 1
        own = self.folder / f"{name}{self._opened}"
        own.mkdir()
        earlier = self.active_window()
        process = self.start(*_command(name, own, html))
        app = App(self, process, own / "typed" if name == "xterm" else None)
        wait_for(lambda: self.active_window() not in ("", earlier) and app.is_up(), seconds=120)
        app.window = self.active_window()
        return app

    def active_window(self):
        """The window manager goes on naming the last one after it has closed."""
        window = self.run("xdotool", "getactivewindow")
        return window if window and self.run("xdotool", "getwindowname", window) else ""

    def _first_line(self, *command):
        return self.start(*command, stdout=subprocess.PIPE).stdout.readline().decode().strip()


def _command(name, own, html):
    if name == "mousepad":
        return ["mousepad", "--disable-server"]
    if name == "featherpad":
        return ["featherpad", "--standalone"]
    if name == "gtk4":
        return ["env", "GSK_RENDERER=cairo", sys.executable, "-m", "x11_gtk4"]
    if name == "xterm":
        return ["xterm", "-u8", "-e", sys.executable, "-c", TERMINAL, own / "typed"]
    if name == "writer":
        (own / "user").mkdir()
        (own / "user/registrymodifications.xcu").write_text(WRITER_SETTINGS)
        profile = f"-env:UserInstallation={own.as_uri()}"
        return ["soffice", profile, "--writer", "--nologo", "--norestore"]
    (own / "page.html").write_text(f"<meta charset=utf-8><title>Page</title>{html}")
    flags = [*CHROMIUM.split(), "--host-resolver-rules=MAP * ~NOTFOUND"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)
    return ["chromium", *flags, f"--user-data-dir={own}", (own / "page.html").as_uri()]


class App:
    def __init__(self, rig, process, file):
        self.process, self.window = process, ""
        self._rig, self._file = rig, file
        self._field = None

    def is_up(self):
        return self.text() is not None

    def text(self):
        """All that its field holds, through the accessibility bus. None if it has no field yet."""
        if self._file:
            return self._file.read_text() if self._file.exists() else None
        return asyncio.run(self._read())

    def activate(self):
        self._rig.run("xdotool", "windowactivate", "--sync", self.window)

    def close(self):
        self._rig.end(self.process)
        wait_for(lambda: self._rig.active_window() != self.window)

    async def _read(self):
        from foretype_platform import dbus
        from foretype_platform.atspi.accessible import Accessible

        session = await dbus.connect(self._rig.env["DBUS_SESSION_BUS_ADDRESS"])
        launcher = ("org.a11y.Bus", "/org/a11y/bus")
        bus = await dbus.connect(*await session.call(*launcher, "org.a11y.Bus", "GetAddress"))
        try:
            self._field = self._field or await self._find(bus)
            return self._field and await _all_text(Accessible(bus, *self._field))
        except dbus.BusError:
            return None
        finally:
            bus.close()
            session.close()
            await asyncio.gather(bus.closed(), session.closed())

    async def _find(self, bus):
        from foretype_platform.atspi.accessible import REGISTRY, ROOT, Accessible, Role, State
        from foretype_platform.atspi.search import focused_under

        for app in await Accessible(bus, REGISTRY, ROOT).children():
            if os.getpgid(await bus.process_id(app.owner)) != self.process.pid:
                continue
            for window in await app.children():
                await window.wake()
                field = await focused_under(window)
                if field and State.EDITABLE in await field.states():
                    if await field.get("Accessible.Name") == "Address and search bar":
                        return None  # the page has not taken the focus yet
                    if await field.role() == Role.PARAGRAPH:
                        field = field.at(await field.get("Accessible.Parent"))
                    return field.owner, field.path
        return None


async def _all_text(field):
    if "org.a11y.atspi.Text" in await field.call("Accessible.GetInterfaces"):
        text = await field.call("Text.GetText", "ii", 0, await field.get("Text.CharacterCount"))
        if "\ufffc" not in text:
            return text
    return "\n".join([await _all_text(child) for child in await field.children()])
