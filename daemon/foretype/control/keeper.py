"""Runs the daemon on Windows, and again when it has died or hung, as systemd does on Linux.

A named event exists for as long as the keeper does. Setting it ends both for good.
"""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import _winapi
import contextlib
import ctypes
import msvcrt
import subprocess
import time
from collections.abc import Sequence
from typing import IO

from foretype import paths
from foretype.control import client, named_pipe
from foretype.control.interface import NoAnswer
from foretype.errors import UserError
from foretype_platform.windows.win32 import kernel32, user32

PING_SECONDS, MISSED_PINGS = 5.0, 3
"""Pings are counted and not timed, as the clock runs on while the machine sleeps."""
STARTING_PINGS = 24
FAILED_STARTS, RESTART_SECONDS = 5, 1.0
QUIT_SECONDS, DISMISS_SECONDS = 10.0, 40.0

EVENT_MODIFY_STATE, SM_SHUTTINGDOWN = 0x2, 0x2000


def dismiss() -> bool:
    """Whether a keeper was running. On return its daemon has ended."""
    event = kernel32.OpenEventW(EVENT_MODIFY_STATE, False, _event_name())
    if not event:
        return False
    kernel32.SetEvent(event)
    kernel32.CloseHandle(event)
    deadline = time.monotonic() + DISMISS_SECONDS
    while _is_running():
        if time.monotonic() > deadline:
            raise NoAnswer
        time.sleep(client.QUIT_CHECK_SECONDS)
    return True


def keep(command: Sequence[str]) -> int:
    """The exit status: 1 if the daemon does not start."""
    security, name = named_pipe.owner_only(), _event_name()
    dismissed = kernel32.CreateEventW(ctypes.byref(security), True, False, name)
    try:
        if not dismissed or ctypes.get_last_error() == _winapi.ERROR_ALREADY_EXISTS:
            return 0
        paths.data_folder().mkdir(parents=True, exist_ok=True)
        with (paths.data_folder() / "log.txt").open("wb", buffering=0) as log:
            return _restart_until(dismissed, command, log)
    finally:
        kernel32.CloseHandle(dismissed)


def _restart_until(dismissed: int, command: Sequence[str], log: IO[bytes]) -> int:
    failures = 0
    while failures < FAILED_STARTS:
        daemon = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        failures = 0 if _watch(daemon, dismissed) else failures + 1
        if _any_is_set([dismissed]):
            _ask_to_quit(daemon)
        daemon.kill()
        if daemon.wait() == 0 or _any_is_set([dismissed], RESTART_SECONDS):
            return 0
        if user32.GetSystemMetrics(SM_SHUTTINGDOWN):
            return 0
        with contextlib.suppress(OSError):  # a full disk is no reason to stop
            log.write(f"Foretype died or hung, with status {daemon.returncode}.\n".encode())
    return 1


def _watch(daemon: subprocess.Popen[bytes], dismissed: int) -> bool:
    """Until the daemon ends or hangs, or we are dismissed. Whether it was ever seen listening."""
    process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, daemon.pid)
    listened, pings_left = False, STARTING_PINGS
    while pings_left and not _any_is_set([dismissed, process], PING_SECONDS):
        try:
            client.call("Status", timeout=PING_SECONDS)  # answered by the loop that answers keys
            listened, pings_left = True, MISSED_PINGS
        except UserError:
            pings_left -= 1
    _winapi.CloseHandle(process)
    return listened


def _ask_to_quit(daemon: subprocess.Popen[bytes]) -> None:
    """One that has no channel yet has nothing to save."""
    with contextlib.suppress(UserError):
        client.call("ProcessId", timeout=PING_SECONDS)
        with contextlib.suppress(UserError):  # it may be gone before its answer is
            client.call("Quit", timeout=PING_SECONDS)
        with contextlib.suppress(subprocess.TimeoutExpired):
            daemon.wait(QUIT_SECONDS)


def _any_is_set(handles: list[int], seconds: float = 0) -> bool:
    found = _winapi.WaitForMultipleObjects(handles, False, int(seconds * 1000))
    return found != _winapi.WAIT_TIMEOUT


def _is_running() -> bool:
    if event := kernel32.OpenEventW(_winapi.SYNCHRONIZE, False, _event_name()):
        kernel32.CloseHandle(event)
    return bool(event)


def _event_name() -> str:
    return rf"Local\foretype-keeper-{named_pipe.current_user()}"


if __name__ == "__main__":
    # The daemon inherits this. A crash report would hold the text in its memory.
    msvcrt.SetErrorMode(msvcrt.SEM_FAILCRITICALERRORS | msvcrt.SEM_NOGPFAULTERRORBOX)
    sys.exit(keep([sys.executable, "-P", "-m", "foretype", "run"]))
