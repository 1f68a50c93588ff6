"""The system libraries that the back ends and Qt need, and the packages that hold them."""

import ctypes
import shutil
from pathlib import Path

MANAGERS = {
    "apt-get": "apt-get update; apt-get install -y",  # an old list names files that are gone
    "dnf": "dnf install -y",
    "pacman": "pacman -S --needed --noconfirm",
}

# Each file's package, for each of the MANAGERS in turn.
PACKAGES = {
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "/usr/share/dbus-1/services/org.a11y.Bus.service": ("at-spi2-core",) * 3,
}


def missing() -> list[str]:
    return [file for file in PACKAGES if not _is_present(file)]


def install_command(files: list[str]) -> str | None:
    """None where the package manager is not one that we know."""
    for column, (manager, command) in enumerate(MANAGERS.items()):
        if shutil.which(manager):
            return " ".join([command, *sorted({PACKAGES[file][column] for file in files})])
    return None


def _is_present(file: str) -> bool:
    if file.startswith("/"):
        return Path(file).exists()
    try:
        ctypes.CDLL(file)
    except OSError:
        return False
    return True
