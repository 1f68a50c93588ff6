"""Foretype's place on Windows. All of it is in the user's profile and the user's registry."""

import contextlib
import ctypes
import os
import shutil
import subprocess
import sys
import winreg
from pathlib import Path

from foretype.install.terminal import say, succeeds

assert sys.platform == "win32"

SCRIPT = "install.ps1"
FOLDER = Path(os.environ["LOCALAPPDATA"], "Programs", "Foretype")
PYTHON = FOLDER / "Scripts" / "python.exe"
WINDOWLESS = PYTHON.with_name("pythonw.exe")
COMMANDS = FOLDER / "bin"
"""On the PATH. Scripts is not, since its python and pip would hide the user's own."""
SHORTCUT = Path(os.environ["APPDATA"], r"Microsoft\Windows\Start Menu\Programs\Foretype.lnk")

RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
UNINSTALL_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Foretype"
HWND_BROADCAST, WM_SETTINGCHANGE, SMTO_ABORTIFHUNG = 0xFFFF, 0x1A, 0x2

MAKE_SHORTCUT = """
import sys
from comtypes.client import CreateObject
from comtypes.persist import IPersistFile
from comtypes.shelllink import ShellLink
link = CreateObject(ShellLink)
link.SetPath(sys.argv[2])
link.SetArguments("-P -m foretype start --or-settings")
link.SetDescription("Suggests the word you are typing, in any application")
link.QueryInterface(IPersistFile).Save(sys.argv[1], True)
"""


def has_desktop() -> bool:
    return "SSH_CONNECTION" not in os.environ


def prepare(*, agreed: bool) -> None:
    """The wheels bring every library but this one, which only an administrator can install."""
    if not Path(os.environ["SYSTEMROOT"], "System32", "msvcp140_1.dll").exists():
        say("The neural stage needs Microsoft's Visual C++ runtime, which is not installed here:")
        say("    https://aka.ms/vs/17/release/vc_redist.x64.exe")


def integrate(checkout: Path) -> None:
    COMMANDS.mkdir(exist_ok=True)
    shutil.copy(PYTHON.with_name("foretype.exe"), COMMANDS)
    _edit_path(add=True)
    keeper = [str(WINDOWLESS), "-P", "-m", "foretype.control.keeper"]
    _set_values(RUN_KEY, Foretype=subprocess.list2cmdline(keeper))
    # Not the installed Python, which could not delete itself.
    uninstall = [sys.executable, str(FOLDER / "Lib/site-packages/foretype/install"), "--uninstall"]
    _set_values(
        UNINSTALL_KEY,
        DisplayName="Foretype",
        InstallLocation=str(FOLDER),
        UninstallString=subprocess.list2cmdline(uninstall),
    )
    SHORTCUT.parent.mkdir(parents=True, exist_ok=True)
    if not succeeds(PYTHON, "-c", MAKE_SHORTCUT, SHORTCUT, WINDOWLESS):
        say("The Start menu entry could not be made.")
    say("The `foretype` command works in terminals that you open from now on.")


def remove() -> None:
    SHORTCUT.unlink(missing_ok=True)
    _edit_path(add=False)
    with contextlib.suppress(FileNotFoundError):
        winreg.DeleteKey(winreg.HKEY_CURRENT_USER, UNINSTALL_KEY)
    with _key(RUN_KEY) as key, contextlib.suppress(FileNotFoundError):
        winreg.DeleteValue(key, "Foretype")


def starts_at_log_in() -> bool:
    with _key(RUN_KEY) as key, contextlib.suppress(FileNotFoundError):
        return bool(winreg.QueryValueEx(key, "Foretype"))
    return False


def _key(path: str) -> winreg.HKEYType:
    return winreg.CreateKey(winreg.HKEY_CURRENT_USER, path)


def _set_values(path: str, **values: str) -> None:
    with _key(path) as key:
        for name, value in values.items():
            winreg.SetValueEx(key, name, 0, winreg.REG_SZ, value)


def _edit_path(*, add: bool) -> None:
    """The user's other entries stay as they are written, with their %variables%."""
    with _key("Environment") as key:
        try:
            path, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            path, kind = "", winreg.REG_EXPAND_SZ
        entries = [each for each in path.split(";") if each and Path(each) != COMMANDS]
        winreg.SetValueEx(key, "Path", 0, kind, ";".join(entries + [str(COMMANDS)] * add))
    ctypes.windll.user32.SendMessageTimeoutW(
        HWND_BROADCAST, WM_SETTINGCHANGE, None, "Environment", SMTO_ABORTIFHUNG, 1000, None
    )
