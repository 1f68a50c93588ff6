"""Ask the running daemon for something."""

import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Protocol

from foretype.control.interface import NoAnswer, NotRunning

TIMEOUT_SECONDS = 10.0
QUIT_CHECK_SECONDS = 0.05


class Client(Protocol):
    def call(self, method: str, *args: object) -> Any:
        """Raises NotRunning, NoAnswer, or UserError with the daemon's reason for refusing."""

    def close(self) -> None: ...


def connect(timeout: float = TIMEOUT_SECONDS) -> Client:
    if sys.platform == "linux":
        from foretype.control import bus

        if client := bus.find_daemon(timeout):
            return client
    from foretype.control import private

    return private.Client(timeout)


def call(method: str, *args: object, timeout: float = TIMEOUT_SECONDS) -> Any:
    with closing(connect(timeout)) as client:
        return client.call(method, *args)


def end_daemon() -> bool:
    """Whether one was running. On return its process has saved everything and ended."""
    try:
        process = call("ProcessId")
    except NotRunning:
        return False
    with suppress(NotRunning):  # it may be gone before its answer is
        call("Quit")
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while _is_alive(process):
        if time.monotonic() > deadline:
            raise NoAnswer
        time.sleep(QUIT_CHECK_SECONDS)
    return True


def _is_alive(process: int) -> bool:
    try:
        if sys.platform == "win32":
            import _winapi

            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, process)
            state = _winapi.WaitForSingleObject(handle, 0)
            _winapi.CloseHandle(handle)
            return state == _winapi.WAIT_TIMEOUT
        status = Path(f"/proc/{process}/status").read_bytes()
        return b"State:\tZ" not in status or b"Threads:\t1\n" not in status
    except OSError:
        return False
