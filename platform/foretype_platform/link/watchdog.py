"""Ends a key process that hangs, which frees the keyboard. SIGALRM does it, so Linux only."""

import signal
import sys

from foretype_platform.link import child


def feed() -> None:
    """Work begins, or has got further."""
    _alarm(child.HANG_SECONDS)


def rest() -> None:
    """There is no work, so any time may pass."""
    _alarm(0)


def _alarm(seconds: int) -> None:
    if sys.platform != "win32":
        signal.alarm(seconds)
