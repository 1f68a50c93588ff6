"""Turns off the desktop's locking when idle, which would strand someone who has only switches."""

import os
import subprocess
import sys

PATIENCE_S = 5
_KDE = "--file kscreenlockerrc --group Daemon --key Autolock false"
COMMANDS = {  # by the desktop's name; the first that works will do
    "cinnamon": ["gsettings set org.cinnamon.desktop.screensaver lock-enabled false"],
    "mate": ["gsettings set org.mate.screensaver lock-enabled false"],
    "gnome": ["gsettings set org.gnome.desktop.screensaver lock-enabled false"],
    "kde": [f"kwriteconfig6 {_KDE}", f"kwriteconfig5 {_KDE}"],
    "xfce": ["xfconf-query -c xfce4-screensaver -p /lock/enabled -n -t bool -s false"],
}
DONE = (
    "Locking when idle is off. Check in the desktop's own settings that it doesn't ask for "
    "a password after sleep either."
)
BY_HAND = "Foretype can't change that here. Turn it off in the desktop's own settings."


def turn_off() -> str:
    """What came of it, in words for the user."""
    if sys.platform == "win32":
        from foretype.ui.win32 import stop_screen_saver_locking

        return DONE if stop_screen_saver_locking() else BY_HAND
    desktop = os.environ.get("XDG_CURRENT_DESKTOP", "").lower()
    commands = next((each for name, each in COMMANDS.items() if name in desktop), [])
    return DONE if any(map(_works, commands)) else BY_HAND


def _works(command: str) -> bool:
    try:
        done = subprocess.run(command.split(), capture_output=True, timeout=PATIENCE_S)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0 and b"failed to commit" not in done.stderr  # gsettings exits 0
