"""The daemon's end of the link: start the key process, talk to it, and replace it if it ends."""

import asyncio
import contextlib
import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import replace

from foretype_platform.backend import BackendError
from foretype_platform.events import Claim, Clicked, Dropped, Pressed, Reply, now
from foretype_platform.link.frames import HEADER, Failed, Ready, pack, unpack

START_SECONDS = 60
EXIT_SECONDS = 2
FAILED_STARTS = 3
RESTART_SECONDS = 0.2

log = logging.getLogger(__name__)


class KeyProcess:
    """Runs `python -m module arguments`, where the module calls `link.child.serve`.

    A replacement carries on with the serials and the claim of the process before it.
    """

    def __init__(self, module: str, *arguments: str) -> None:
        self._command = [sys.executable, "-P", "-m", module, *arguments]
        self._pipe: asyncio.StreamWriter | None = None
        self._claim = Claim()
        self._serial = 0
        self._first_serial = 0

    async def run(self, receive: Callable[[object], None], ready: Callable[[], None]) -> None:
        """Pass on the process's messages until cancelled. `ready` is called at each start."""
        failures = 0
        while failures < FAILED_STARTS:
            process = await _spawn(self._command)
            try:
                failures = 0 if await self._talk(process, receive, ready) else failures + 1
            finally:
                self._pipe = None
                await _end(process)
            log.warning("the key process ended with status %s", process.returncode)
            receive(Dropped(now()))
            await asyncio.sleep(RESTART_SECONDS)
        raise BackendError("the process that reads the keyboard does not start: see the log")

    def send(self, message: object) -> None:
        """Never blocks. With no process running, only a reply's claim is kept."""
        if isinstance(message, Reply):
            self._claim = message.claim
            message = replace(message, seen=message.seen - self._first_serial)
        if self._pipe and not self._pipe.is_closing():
            self._pipe.write(pack(message))

    async def _talk(
        self,
        process: asyncio.subprocess.Process,
        receive: Callable[[object], None],
        ready: Callable[[], None],
    ) -> bool:
        """Read until the process ends, and tell whether it ever became ready."""
        assert process.stdout
        self._pipe, self._first_serial, started = process.stdin, self._serial, False
        with contextlib.suppress(asyncio.IncompleteReadError, TimeoutError):
            async with asyncio.timeout(START_SECONDS) as limit:
                while True:
                    (size,) = HEADER.unpack(await process.stdout.readexactly(HEADER.size))
                    match message := unpack(await process.stdout.readexactly(size)):
                        case Failed():
                            raise BackendError(message.message)
                        case Ready():
                            started = True
                            limit.reschedule(None)
                            self.send(Reply(self._serial, self._claim))
                            ready()
                        case Pressed() | Clicked():
                            self._serial = message.serial + self._first_serial
                            receive(replace(message, serial=self._serial))
                        case _:
                            receive(message)
        return started


async def _spawn(command: list[str]) -> asyncio.subprocess.Process:
    pipe = subprocess.PIPE
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        return await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, creationflags=flags
        )
    # In a session of its own, a terminal's Ctrl+Z stops the daemon and not the keyboard.
    process = await asyncio.create_subprocess_exec(
        *command, stdin=pipe, stdout=pipe, start_new_session=True
    )
    threading.Thread(target=_kill_if_stopped, args=(process.pid,), daemon=True).start()
    return process


def _kill_if_stopped(pid: int) -> None:
    """A stopped process can't run its own watchdog, and its grabs would freeze the keyboard."""
    if sys.platform != "win32":
        with contextlib.suppress(ChildProcessError, ProcessLookupError):
            change = os.waitid(os.P_PID, pid, os.WEXITED | os.WSTOPPED | os.WNOWAIT)
            if change and change.si_code == os.CLD_STOPPED:
                os.kill(pid, signal.SIGKILL)


async def _end(process: asyncio.subprocess.Process) -> None:
    """Closing its input asks the process to let go of the keyboard and exit."""
    assert process.stdin
    process.stdin.close()
    try:
        await asyncio.wait_for(process.communicate(), EXIT_SECONDS)
    except TimeoutError:
        process.kill()
        await process.communicate()
