"""Hears of input devices that come, go or become readable, through inotify."""

import contextlib
import ctypes
import os
from pathlib import Path

from foretype_platform.evdev.access import INPUT_FOLDER

_IN_ATTRIB, _IN_CREATE, _IN_DELETE = 0x4, 0x100, 0x200


class Hotplug:
    """Becomes readable when the devices may have changed."""

    def __init__(self) -> None:
        libc = ctypes.CDLL(None, use_errno=True)
        self._fd: int = libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        # udev grants access a moment after the node appears, which shows as IN_ATTRIB.
        changes = _IN_ATTRIB | _IN_CREATE | _IN_DELETE
        if self._fd < 0 or libc.inotify_add_watch(self._fd, bytes(INPUT_FOLDER), changes) < 0:
            code = ctypes.get_errno()
            self.close()
            raise OSError(code, os.strerror(code), str(INPUT_FOLDER))

    def fileno(self) -> int:
        return self._fd

    def nodes(self) -> list[Path]:
        """The devices there are now."""
        with contextlib.suppress(BlockingIOError):
            while os.read(self._fd, 65536):
                pass
        return sorted(INPUT_FOLDER.glob("event*"))

    def close(self) -> None:
        if self._fd >= 0:
            os.close(self._fd)
