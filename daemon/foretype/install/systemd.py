"""The user's systemd, where there is one."""

import os

from foretype.install.terminal import succeeds

UNIT = "foretype.service"
# Not every desktop hands these to systemd, and the daemon chooses its back end by them.
DESKTOP_VARIABLES = (
    "DISPLAY",
    "XAUTHORITY",
    "WAYLAND_DISPLAY",
    "XDG_SESSION_TYPE",
    "XDG_CURRENT_DESKTOP",
    "SWAYSOCK",
)


def systemctl(*arguments: str) -> bool:
    return succeeds("systemctl", "--user", *arguments, quiet=True)


def is_running() -> bool:
    return systemctl("show-environment")


def knows_unit() -> bool:
    """Also false on a private session bus, where we could not reach what systemd starts."""
    users_bus = f"unix:path={os.environ.get('XDG_RUNTIME_DIR')}/bus"
    bus = os.environ.get("DBUS_SESSION_BUS_ADDRESS", users_bus)
    return bus.partition(",")[0] == users_bus and is_running() and systemctl("cat", UNIT)


def start_unit() -> bool:
    if present := [name for name in DESKTOP_VARIABLES if name in os.environ]:
        systemctl("import-environment", *present)
    # The manager can outlive a desktop, and would take an X11 one for the Wayland one before it.
    absent = [name for name in DESKTOP_VARIABLES if name not in present]
    if absent and os.environ.get("XDG_SESSION_TYPE") in ("x11", "wayland"):
        systemctl("unset-environment", *absent)
    systemctl("reset-failed", UNIT)
    return systemctl("start", UNIT)
