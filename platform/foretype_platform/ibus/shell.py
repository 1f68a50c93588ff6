"""What differs between versions of GNOME Shell."""

import contextlib
from dataclasses import dataclass

from foretype_platform import dbus

_SHELL = ("org.gnome.Shell", "/org/gnome/Shell", "org.gnome.Shell")


@dataclass(frozen=True)
class Shell:
    """The defaults are those of recent versions."""

    counts_bytes: bool = False
    """It gives the caret's offset in bytes, where IBus asks for characters."""
    deletes_from_copy: bool = True
    """It measures a deletion on its own copy of the text, and skips one that doesn't fit there."""


async def running_shell() -> Shell:
    try:
        with contextlib.closing(await dbus.connect()) as bus:
            name = await bus.get(*_SHELL, "ShellVersion")
    except dbus.BusError:
        return Shell()
    version = [int(part) for part in name.split(".") if part.isdigit()]
    return Shell(counts_bytes=version < [46, 3], deletes_from_copy=version >= [45])
