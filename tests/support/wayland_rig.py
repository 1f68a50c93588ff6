"""Desktops for the Wayland back ends: IBus on X11, GNOME Shell in Xvfb, and sway in the guest."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import threading
from pathlib import Path

import pytest

import processes
from waiting import wait_for
from x11_rig import Rig

GNOME_SETTINGS = """
[org/gnome/desktop/interface]
enable-animations=false
enable-hot-corners=false
[org/gnome/desktop/background]
picture-options='none'
[org/gnome/desktop/notifications]
show-banners=false
[org/gnome/desktop/peripherals/keyboard]
repeat=false
[org/gnome/shell]
welcome-dialog-last-shown-version='999'
"""
SWAY_SETTINGS = """
swaybg_command -
default_border none
output * resolution 640x400
input type:keyboard repeat_delay 2000
"""


def need(*programs):
    if missing := [name for name in programs if not shutil.which(name)]:
        pytest.skip(f"run tests/rigs/ibus.sh for {', '.join(missing)}")


class FieldsApp:
    """The test's view of gtk_fields.py, whose state it has as attributes."""

    def __init__(self, rig, **env):
        self.text = self.focus = self.active = None
        script = Path(__file__).with_name("gtk_fields.py")
        self._commands = Path(tempfile.mkdtemp(dir=rig.folder), "commands")
        os.mkfifo(self._commands)
        command = ("/usr/bin/python3", script, self._commands)
        self.process = rig.start(*command, stdout=subprocess.PIPE, PYTHONPYCACHEPREFIX="", **env)
        threading.Thread(target=self._read, daemon=True).start()
        wait_for(lambda: self.active)

    def open(self, name):
        assert self.process.poll() is None, "the window has crashed"
        self.focus = None
        self._commands.write_text(f"{name}\n")
        wait_for(lambda: (self.focus, self.text), (name, ""))

    def _read(self):
        for line in self.process.stdout:
            vars(self).update(json.loads(line))


class WithIBus:
    def start_ibus(self):
        need("ibus-daemon")
        self.env |= {"GTK_IM_MODULE": "ibus", "QT_IM_MODULE": "ibus"}
        plain_only = self.folder / "components"
        if not plain_only.exists():
            plain_only.mkdir()
            shutil.copy("/usr/share/ibus/component/simple.xml", plain_only)
        bare = [f"--{part}=disable" for part in ("panel", "config", "emoji-extension")]
        self.ibus = self.start("ibus-daemon", *bare, IBUS_COMPONENT_PATH=str(plain_only))
        wait_for(lambda: "xkb:us::eng" in self.run("ibus", "list-engine"))

    def kill_ibus(self):
        """By the process id in its address file, as GNOME Shell may have started it."""
        file = next((self.folder / ".config/ibus/bus").iterdir())
        pid = int(file.read_text().rpartition("IBUS_DAEMON_PID=")[2])
        os.kill(pid, signal.SIGKILL)
        wait_for(lambda: processes.is_alive(pid), False)

    def engine(self):
        return self.run("ibus", "engine")


class IBusRig(WithIBus, Rig):
    def __enter__(self):
        super().__enter__()
        self.start_ibus()
        return self


class GnomeRig(WithIBus, Rig):
    """The real shell, as a Wayland compositor in a window of Xvfb. It starts its own IBus."""

    def __init__(self, folder):
        need("gnome-shell", "ibus-daemon")
        super().__init__(folder, screen="800x600x24")
        settings = self.folder / ".config/glib-2.0/settings/keyfile"
        settings.parent.mkdir(parents=True)
        settings.write_text(GNOME_SETTINGS)
        self.env |= {"GSETTINGS_BACKEND": "keyfile", "XDG_CURRENT_DESKTOP": "GNOME"}

    def __enter__(self):
        super().__enter__()
        self.env["DBUS_SYSTEM_BUS_ADDRESS"] = self.env["DBUS_SESSION_BUS_ADDRESS"]
        nested = [
            "--nested",
            "--wayland",
            "--no-x11",
            "--sm-disable",
            "--wayland-display",
            "nested",
        ]
        self.start("gnome-shell", *nested, LP_NUM_THREADS="1")
        wait_for(lambda: "GNOME Shell started" in self.log.read_text(errors="replace"), seconds=120)
        self.env |= {"WAYLAND_DISPLAY": "nested", "XDG_SESSION_TYPE": "wayland"}
        wait_for(self.engine, "xkb:us::eng")
        self.run("xdotool", "mousemove", 700, 300)
        self._shell_property("Set", "OverviewActive", "<false>")
        return self

    def start_ibus(self):
        """As its unit does, on a desktop with systemd."""
        self.start("ibus-daemon", "--panel", "disable")

    def kill_ibus(self):
        """Until the shell has noticed, it drops keys, with or without Foretype."""
        super().kill_ibus()
        self._shell_property("Get", "OverviewActive")

    def _shell_property(self, verb, *arguments):
        shell = ("-e", "-d", "org.gnome.Shell", "-o", "/org/gnome/Shell")
        method = f"org.freedesktop.DBus.Properties.{verb}"
        self.run("gdbus", "call", *shell, "-m", method, "org.gnome.Shell", *arguments)

    def set_sources(self, *layouts):
        sources = str([("xkb", layout) for layout in layouts])
        self.run("gsettings", "set", "org.gnome.desktop.input-sources", "sources", sources)

    def sources(self):
        return self.run("gsettings", "get", "org.gnome.desktop.input-sources", "sources")


class SwayRig(WithIBus, Rig):
    """sway on the guest's input devices, with a screen in memory."""

    def __enter__(self):
        self.env |= {
            "XDG_SESSION_TYPE": "wayland",
            "XDG_CURRENT_DESKTOP": "sway",
            "WAYLAND_DISPLAY": "wayland-1",
            "SWAYSOCK": str(self.folder / "run/sway"),
            "PYTHONPYCACHEPREFIX": os.environ["PYTHONPYCACHEPREFIX"],
        }
        bus = ["dbus-daemon", "--session", "--nofork", "--print-address"]
        self.env["DBUS_SESSION_BUS_ADDRESS"] = self._first_line(*bus)
        self.env["DBUS_SYSTEM_BUS_ADDRESS"] = self.env["DBUS_SESSION_BUS_ADDRESS"]
        (self.folder / "sway.conf").write_text(SWAY_SETTINGS)
        headless = {"WLR_BACKENDS": "headless,libinput", "WLR_RENDERER": "pixman"}
        self.sway = self.start("sway", "-c", self.folder / "sway.conf", **headless)
        wait_for(self.inputs)
        return self

    def inputs(self):
        """The names of the devices that sway reads."""
        found = json.loads(self.run("swaymsg", "-t", "get_inputs") or "[]")
        return [device["name"] for device in found]

    def xwayland_display(self):
        file = self.folder / "display"
        self.command(f"exec 'echo $DISPLAY >{file}'")
        return wait_for(lambda: file.exists() and file.read_text().strip())

    def command(self, words):
        assert '"success": true' in self.run("swaymsg", "--raw", words)
