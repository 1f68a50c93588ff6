"""AltGr is the right Alt key, ahead of which Windows makes up a press or release of left Ctrl.

It does so for a right Alt that we send too, and without our tag. Taken for the user's, that Ctrl
would queue behind the user's next keys and make shortcuts of them.
"""

from foretype_platform.windows.keynames import LEFT_KEYS

MADE_UP_SCAN = 0x21D


def is_made_up(code: int, scan: int) -> bool:
    return code == LEFT_KEYS["Ctrl"] and scan == MADE_UP_SCAN


class Echoes:
    """We never send AltGr without its Ctrl, so the echo is the one that repeats our last key."""

    def __init__(self) -> None:
        self._our_ctrl_down: bool | None = None

    def is_ours(self, code: int, scan: int, down: bool, tagged: bool) -> bool:
        """Show it every key."""
        is_ctrl = code == LEFT_KEYS["Ctrl"]
        echo = is_made_up(code, scan) and down == self._our_ctrl_down
        if tagged or is_ctrl:
            self._our_ctrl_down = down if tagged and is_ctrl else None
        return tagged or echo
