"""Foretype's place on a Linux desktop. All of it is in the user's home, but for the udev rule."""

# ruff: noqa: E402
import sys

assert sys.platform == "linux"

import importlib.util
import os
import re
import shlex
import shutil
import tempfile
from pathlib import Path

from foretype.errors import UserError
from foretype.install import libraries, systemd
from foretype.install.terminal import offer, say
from foretype_platform import desktop
from foretype_platform.evdev import access

SCRIPT = "install.sh"
FOLDER = Path.home() / ".local/lib/foretype"
PYTHON = FOLDER / "bin/python"
COMMAND = Path.home() / ".local/bin/foretype"

_CONFIG = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
_DATA = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
UNIT = _CONFIG / "systemd/user" / systemd.UNIT
AUTOSTART = _CONFIG / "autostart/foretype.desktop"
LAUNCHER = _DATA / "applications/foretype.desktop"
ICON = _DATA / "icons/hicolor/scalable/apps/foretype.svg"
_IGNORE_AUTOSTART = ("SWAY", "HYPRLAND", "LABWC", "RIVER", "WAYFIRE")


def has_desktop() -> bool:
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def log_in_advice() -> str | None:
    """What the user must do for Foretype to start at log-in, if anything."""
    is_bare = "SWAYSOCK" in os.environ or any(map(desktop.is_named, _IGNORE_AUTOSTART))
    if is_bare and not systemd.systemctl("is-active", "graphical-session.target"):
        return f"Have this desktop's configuration run `{COMMAND} start` when you log in."
    return None


def prepare(*, agreed: bool) -> None:
    if os.environ.get("SUDO_USER") and os.environ.get("USER") == "root":
        raise UserError("Run install.sh without sudo. It installs for you alone.")
    if not importlib.util.find_spec("ensurepip"):  # Debian and Ubuntu ship it apart
        say("Python's venv module is missing. This installs it:")
        if not offer(f"{libraries.MANAGERS['apt-get']} python3-venv", agreed=agreed):
            raise UserError("Foretype needs it. Have an administrator run that, then try again.")
    if has_desktop() and (missing := libraries.missing()):
        _offer_libraries(missing, agreed=agreed)


def integrate(checkout: Path) -> None:
    COMMAND.parent.mkdir(parents=True, exist_ok=True)
    COMMAND.unlink(missing_ok=True)
    COMMAND.symlink_to(FOLDER / "bin/foretype")
    files = checkout / "systemd"
    supervised = systemd.is_running()
    # Xfce, MATE and others never reach graphical-session.target, so autostart starts the unit.
    start = "start" if supervised else "run"
    _put(files / "foretype-autostart.desktop", AUTOSTART, start)
    _put(files / "foretype.desktop", LAUNCHER)
    _put(checkout / "daemon/foretype/ui/icons/foretype.svg", ICON)
    if supervised:
        _put(files / systemd.UNIT, UNIT)
        if not (systemd.systemctl("daemon-reload") and systemd.systemctl("enable", systemd.UNIT)):
            say(f"systemd would not enable {UNIT}, so only the autostart entry starts it.")
        if not has_desktop():  # an upgrade over SSH must not leave the old code running
            systemd.systemctl("try-restart", systemd.UNIT)
    if desktop.is_wayland() and _needs_udev_rule():
        offer_udev_rule()
    if str(COMMAND.parent) not in os.get_exec_path():
        say(f"{COMMAND.parent} is not on your PATH. Until it is, the command is {COMMAND}.")


def remove() -> None:
    systemd.systemctl("disable", "--now", systemd.UNIT)
    for file in (UNIT, AUTOSTART, LAUNCHER, ICON, COMMAND):
        file.unlink(missing_ok=True)
    systemd.systemctl("daemon-reload")
    if access.UDEV_RULE_PATH.exists():
        say("The udev rule that lets your programs read the keyboard is still there. To remove it:")
        offer(f"rm {access.UDEV_RULE_PATH}", agreed=False)


def _offer_libraries(missing: list[str], *, agreed: bool) -> None:
    say(f"Foretype needs these from your system: {', '.join(Path(f).name for f in missing)}")
    command = libraries.install_command(missing)
    if not (command and offer(command, agreed=agreed)):
        say("Going on without them. `foretype doctor` says what is still missing.")


def _put(template: Path, target: Path, start: str = "") -> None:
    text = template.read_text(encoding="utf-8")
    text = text.replace("@FORETYPE@", exec_word(str(COMMAND))).replace("@START@", start)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(text, encoding="utf-8")


def exec_word(word: str) -> str:
    """One argument of a desktop entry's Exec line, which is unescaped twice."""
    if re.fullmatch(r"[\w/.-]+", word):
        return word
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", word)
    return '"' + quoted.replace("\\", "\\\\").replace("%", "%%") + '"'


def _needs_udev_rule() -> bool:
    has_ibus = desktop.is_gnome() and shutil.which("ibus-daemon")  # which needs no set-up at all
    return not has_ibus and bool(access.problem()) and not access.UDEV_RULE_PATH.exists()


def offer_udev_rule() -> None:
    """Only ever on the user's own yes, which --yes does not stand in for."""
    say(f"On this Wayland desktop Foretype needs a udev rule:\n\n{access.UDEV_RULE}")
    say(access.WHAT_THE_RULE_GRANTS)
    with tempfile.NamedTemporaryFile("w", prefix="foretype-", suffix=".rules") as rule:
        rule.write(access.UDEV_RULE)
        rule.flush()
        steps = (
            f"install -D -m 644 {shlex.quote(rule.name)} {access.UDEV_RULE_PATH} && "
            "udevadm control --reload && modprobe uinput && "
            "udevadm trigger --settle -s input -s misc"
        )
        if not offer(steps, agreed=False):
            say("Without it, Foretype works here only if IBus is your input method.")
