"""The rights that evdev needs, and what stands in its way. For install.sh and `doctor`."""

import os
import sys
from pathlib import Path

INPUT_FOLDER = Path("/dev/input")
UINPUT = Path("/dev/uinput")
OWN_PHYS = "foretype"
"""The physical address of each device that we make, so that we never read our own output."""

# uaccess is acted on by 73-seat-late.rules, so the file's number must be lower.
UDEV_RULE_PATH = Path("/etc/udev/rules.d/70-foretype.rules")
UDEV_RULE = """\
# Foretype: lets whoever is logged in at the seat read input devices and make virtual ones.
SUBSYSTEM=="input", KERNEL=="event*", TAG+="uaccess"
SUBSYSTEM=="misc", KERNEL=="uinput", TAG+="uaccess", OPTIONS+="static_node=uinput"
"""
WHAT_THE_RULE_GRANTS = (
    "With this rule, every program run by whoever is logged in at this computer's screen can read "
    "all keyboards and mice, passwords included, and can type into any window. X11 allows that "
    "anyway; Wayland normally does not. Foretype itself never runs as root."
)
_REMEDY = "Run install.sh again and accept the udev rule, then log in again."


def reading_problem() -> str | None:
    """Why input devices can't be read, and what to do."""
    if not INPUT_FOLDER.is_dir():
        return f"This system has no input devices ({INPUT_FOLDER} is missing)."
    nodes = list(INPUT_FOLDER.glob("event*"))
    keyboards = [node for node in nodes if _has_letters(node.name)]
    if nodes and not any(os.access(node, os.R_OK) for node in keyboards or nodes):
        return f"The keyboards in {INPUT_FOLDER} can't be read. {_REMEDY}"
    return None


def problem() -> str | None:
    """Why the evdev back end can't work, and what to do."""
    if found := reading_problem():
        return found
    if not UINPUT.exists():
        return f"{UINPUT} is missing. Load its module with `sudo modprobe uinput`."
    if not os.access(UINPUT, os.R_OK | os.W_OK):
        return f"{UINPUT} can't be written. {_REMEDY}"
    if sys.platform == "linux" and os.geteuid() == 0:
        return "Foretype does not read keyboards as root. Run it as the desktop's user."
    return None


def other_remappers() -> list[str]:
    """The names of the virtual keyboards that other programs have made."""
    return [
        _attribute(node.name, "name")
        for node in sorted(Path("/sys/class/input").glob("event*"))
        if is_virtual(node)
        and _has_letters(node.name)
        and _attribute(node.name, "phys") != OWN_PHYS
    ]


def is_virtual(node: Path) -> bool:
    """Whether a program made this device through uinput. Bluetooth's come through uhid."""
    return (
        (Path("/sys/class/input") / node.name)
        .resolve()
        .is_relative_to("/sys/devices/virtual/input")
    )


def _has_letters(node_name: str) -> bool:
    top_row = 0x3FF << 16  # KEY_Q to KEY_P, in the last word of the bit mask
    words = _attribute(node_name, "capabilities/key").split()
    return bool(words) and int(words[-1], 16) & top_row == top_row


def _attribute(node_name: str, attribute: str) -> str:
    """Anyone may read these, even without the right to open the device."""
    try:
        path = Path("/sys/class/input", node_name, "device", attribute)
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""
