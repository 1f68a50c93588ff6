"""Which back end suits this desktop. Each is imported only once it has been chosen."""

import os
import sys

from foretype_platform import desktop
from foretype_platform.backend import Backend, BackendError

NAMES = ("auto", "x11", "evdev", "ibus", "windows")


def choose(name: str) -> tuple[Backend, str]:
    """The back end called `name`, and a sentence on what was chosen and why."""
    name, why = decide(name)
    return _create(name), why


def decide(name: str) -> tuple[str, str]:
    """As `choose`, but gives only the back end's name."""
    if name not in NAMES:
        raise BackendError(f"There is no back end called {name}. Use one of {', '.join(NAMES)}.")
    if name == "auto":
        name, reason = _by_desktop()
        return name, f"Using the {name} back end, because {reason}."
    if (name == "windows") != (sys.platform == "win32"):
        raise BackendError(f"The {name} back end does not work on this system. Use --backend auto.")
    if name == "x11" and desktop.is_wayland():
        return name, (
            "Using the x11 back end, as asked. This is a Wayland session, so it hears only "
            "XWayland windows; --backend auto hears the others too."
        )
    return name, f"Using the {name} back end, as asked."


def _by_desktop() -> tuple[str, str]:
    if sys.platform == "win32":
        return "windows", "this is Windows"
    if desktop.is_wayland():
        return _on_wayland()
    if os.environ.get("DISPLAY"):
        return "x11", "this is an X11 session"
    raise BackendError(
        "No desktop was found: neither DISPLAY nor WAYLAND_DISPLAY is set. Start Foretype from "
        "your desktop session, or use `foretype replay` or `foretype suggest`, which need none."
    )


def _on_wayland() -> tuple[str, str]:
    from foretype_platform.evdev import access
    from foretype_platform.ibus import discovery

    if desktop.is_gnome() and discovery.is_ibus_installed():
        return "ibus", "this is GNOME on Wayland, which sends all typing through IBus"
    problem = access.problem()
    if problem is None:
        return "evdev", "this is a Wayland session and the keyboards can be read directly"
    if discovery.bus_address():
        return "ibus", "this is a Wayland session with IBus running, and evdev is not permitted"
    raise BackendError(
        f"This is a Wayland session, where Foretype needs evdev or IBus. {problem} "
        "Or make IBus your input method, which needs no special rights."
    )


def _create(name: str) -> Backend:
    if sys.platform == "win32":
        from foretype_platform.windows.backend import WindowsBackend

        return WindowsBackend()
    if name == "evdev":
        from foretype_platform.evdev.backend import EvdevBackend

        return EvdevBackend()
    if name == "ibus":
        from foretype_platform.ibus.backend import IBusBackend

        return IBusBackend()
    from foretype_platform.x11.backend import X11Backend

    return X11Backend()
