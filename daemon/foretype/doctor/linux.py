"""The checks of a Linux desktop."""

# ruff: noqa: E402
import sys

assert sys.platform == "linux"

import asyncio
import ctypes.util
import os
import shlex
from collections.abc import Iterator
from pathlib import Path

from foretype.control import bus, client
from foretype.doctor.finding import Check, Finding
from foretype.install import libraries
from foretype.install.linux import AUTOSTART, has_desktop, log_in_advice
from foretype.install.terminal import as_root
from foretype.settings import Settings, Speech
from foretype_platform import dbus
from foretype_platform.choose import decide
from foretype_platform.evdev import access
from foretype_platform.ibus import discovery

__all__ = ["checks", "has_desktop"]


X_EXTENSIONS = ("RECORD", "XKEYBOARD", "XTEST")
HIDES_FIELDS = {"NO_AT_BRIDGE": "1", "GTK_A11Y": "none"}


def checks(settings: Settings) -> dict[str, Check]:
    if not has_desktop():
        return {"Desktop": _no_desktop}
    return {
        "Back end": _back_end,
        "Libraries": _libraries,
        "Accessibility": _accessibility,
        "Switches": lambda: _switches(settings),
        "Speech": lambda: _speech(settings),
        "Log-in": _log_in,
    }


def _no_desktop() -> Iterator[Finding]:
    fix = "Run this in a terminal on your desktop. `suggest`, `serve` and `replay` need none."
    yield Finding("broken", "There is none: neither DISPLAY nor WAYLAND_DISPLAY is set.", fix)


def _back_end() -> Iterator[Finding]:
    name, why = decide("auto")
    yield Finding("ok", why)
    if name == "x11":
        yield from _x_server()
    elif name == "ibus" and not discovery.bus_address():
        yield Finding("broken", "IBus is not running.", "Run `ibus start`, or log in again.")
    for remapper in access.other_remappers():
        text = f"Another program also sends keys, as the device `{remapper}`."
        yield Finding("note", text, "If keys go astray, start it before Foretype, or stop it.")


def _x_server() -> Iterator[Finding]:
    from Xlib import display, error

    try:
        server = display.Display()
    except (error.DisplayError, error.ConnectionClosedError, OSError):
        text = f"The X server {os.environ['DISPLAY']} can't be reached."
        yield Finding("broken", text, "Check DISPLAY and XAUTHORITY, as the desktop's own user.")
        return
    present = server.list_extensions()
    server.close()
    for name in X_EXTENSIONS:
        if name not in present:
            yield Finding("broken", f"The X server lacks {name}.", "Turn that extension on.")


def _libraries() -> Iterator[Finding]:
    if not (missing := libraries.missing()):
        yield Finding("ok", "All are there.")
        return
    command = libraries.install_command(missing)
    fix = shlex.join(as_root(command)) if command else "Install the packages that hold them."
    yield Finding("broken", f"Missing: {', '.join(Path(file).name for file in missing)}", fix)


def _accessibility() -> Iterator[Finding]:
    yield asyncio.run(_accessibility_bus())
    for name, value in HIDES_FIELDS.items():
        if os.environ.get(name) == value:
            text = f"{name}={value} hides GTK programs' fields, so they need your consent."
            yield Finding("note", text, "Remove it from your profile, and log in again.")


async def _accessibility_bus() -> Finding:
    cost = "so every field is unknown: it needs your consent, and nothing is learned."
    if not (session := await bus.session()):
        fix = "Install dbus-user-session, or start the desktop with dbus-run-session."
        return Finding("broken", f"There is no session bus, {cost}", fix)
    try:
        launcher = ("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus")
        (address,) = await session.call(*launcher, "GetAddress", timeout=client.TIMEOUT_SECONDS)
        (await dbus.connect(address)).close()
    except dbus.BusError:
        fix = "Install at-spi2-core, and log in again."
        return Finding("broken", f"There is no accessibility bus, {cost}", fix)
    finally:
        session.close()
    return Finding("ok", "The bus answers. Restart any browser that was open before Foretype.")


def _switches(settings: Settings) -> Iterator[Finding]:
    if any(name.startswith("Pad") for name in (settings.switches.select, settings.switches.step)):
        problem = access.reading_problem()
        yield Finding("broken", problem) if problem else Finding("ok", "Controllers can be read.")


def _speech(settings: Settings) -> Iterator[Finding]:
    if settings.speech != Speech() and not ctypes.util.find_library("speechd"):
        yield Finding(
            "note", "Nothing can be spoken.", "Install speech-dispatcher and libspeechd2."
        )


def _log_in() -> Iterator[Finding]:
    if not AUTOSTART.exists():
        yield Finding("note", "Foretype does not start when you log in.", "Run ./install.sh.")
    elif advice := log_in_advice():
        yield Finding("note", "This desktop ignores autostart entries.", advice)
    else:
        yield Finding("ok", "Foretype starts when you log in.")
