"""What the environment says about the Linux desktop that we run on."""

import os


def is_wayland() -> bool:
    return (
        bool(os.environ.get("WAYLAND_DISPLAY")) or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    )


def is_gnome() -> bool:
    return is_named("GNOME")


def is_named(name: str) -> bool:
    return name in os.environ.get("XDG_CURRENT_DESKTOP", "").upper().split(":")
