"""Hears of input devices that come, go or become readable, through inotify."""

import contextlib
import ctypes
import os
from pathlib import Path

from foretype_platform.evdev.access import INPUT_FOLDER
from foretype_platform.tasks import readable

_IN_ATTRIB, _IN_CREATE, _IN_DELETE = 0x4, 0x100, 0x200
_IN_NONBLOCK, _IN_CLOEXEC = 0o4000, 0o2000000


class Hotplug:
    def __init__(self) -> None:
        self._asked = False
        libc = ctypes.CDLL(None, use_errno=True)
        self._fd: int = libc.inotify_init1(_IN_NONBLOCK | _IN_CLOEXEC)
        # udev grants access a moment after the node appears, which shows as IN_ATTRIB.
        changes = _IN_ATTRIB | _IN_CREATE | _IN_DELETE
        if self._fd < 0 or libc.inotify_add_watch(self._fd, bytes(INPUT_FOLDER), changes) < 0:
            code = ctypes.get_errno()
            self.close()
            raise OSError(code, os.strerror(code), str(INPUT_FOLDER))

    async def nodes(self) -> list[Path]:
        """The devices there are: at once the first time, and after that when they change."""
        if self._asked:
            await readable(self._fd)
        self._asked = True
        with contextlib.suppress(BlockingIOError):
            while os.read(self._fd, 65536):
                pass
        return sorted(INPUT_FOLDER.glob("event*"))

    def close(self) -> None:
        if self._fd >= 0:
            os.close(self._fd)
