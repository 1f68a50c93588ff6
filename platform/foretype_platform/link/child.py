"""The key process's end of the link. Nothing here waits for the daemon."""

import contextlib
import os
import queue
import socket
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NoReturn

from foretype_platform.backend import BackendError
from foretype_platform.events import Dropped, Pressed, now
from foretype_platform.gate import UNKNOWN_KEY
from foretype_platform.link.frames import HEADER, Failed, Ready, pack, unpack

HANG_SECONDS = 3
"""Work on a key takes about a millisecond, so this is reached only by a process that is stuck."""
BACKLOG = 4096
"""Messages kept for a daemon that isn't reading. Past it they give way to one `Dropped`."""


class DaemonGone(Exception):
    """The daemon has quit or died, so the key process must let go and end."""


class Daemon:
    """Selectable, on Windows too: it is readable when `receive` has something to give."""

    def __init__(self) -> None:
        self._inbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._pipe = sys.stdout.buffer
        sys.stdout = sys.stderr  # python-xlib prints its warnings
        self._bell, self._ringer = socket.socketpair()
        self._bell.setblocking(False)
        self._writer = threading.Thread(target=self._write, daemon=True)
        self._writer.start()
        threading.Thread(target=self._read, daemon=True).start()

    def fileno(self) -> int:
        return self._bell.fileno()

    def ready(self) -> None:
        self.send(Ready())

    def send(self, message: object) -> None:
        """Callable from any thread."""
        if self._outbox.qsize() >= BACKLOG:
            self._forget_keys()
        self._outbox.put(pack(message))

    def receive(self) -> Iterator[object]:
        """The messages that have come. Raises DaemonGone after the last."""
        with contextlib.suppress(BlockingIOError):
            self._bell.recv(BACKLOG)
        while not self._inbox.empty():
            message = self._inbox.get()
            if isinstance(message, DaemonGone):
                raise message
            yield message

    def flush(self) -> None:
        self._outbox.put(b"")
        self._writer.join(HANG_SECONDS)

    def _forget_keys(self) -> None:
        """Keep the newest message of each kind, so that the daemon wakes to the present state."""
        newest: dict[type, object] = {}
        with contextlib.suppress(queue.Empty):
            while frame := self._outbox.get_nowait():
                message = unpack(frame[HEADER.size :])
                if isinstance(message, Pressed):  # only its serial is of use out of context
                    message = replace(message, key=UNKNOWN_KEY)
                newest.pop(type(message), None)
                newest[type(message)] = message
        for message in (*newest.values(), Dropped(now())):
            self._outbox.put(pack(message))

    def _read(self) -> None:
        with contextlib.suppress(OSError):
            while len(header := sys.stdin.buffer.read(HEADER.size)) == HEADER.size:
                (size,) = HEADER.unpack(header)
                if len(body := sys.stdin.buffer.read(size)) < size:
                    break
                self._deliver(unpack(body))
        self._deliver(DaemonGone())
        threading.Event().wait(HANG_SECONDS)
        os._exit(1)

    def _deliver(self, message: object) -> None:
        self._inbox.put(message)
        self._ringer.send(b".")

    def _write(self) -> None:
        with contextlib.suppress(OSError):
            while frame := self._outbox.get():
                self._pipe.write(frame)
                self._pipe.flush()


def serve(main: Callable[[Daemon], None]) -> NoReturn:
    """Be the key process. `main` lets go of the keyboard in its `finally` blocks."""
    daemon, status = Daemon(), 0
    try:
        main(daemon)
    except DaemonGone:
        pass
    except BackendError as error:
        daemon.send(Failed(str(error)))
        daemon.flush()
    except Exception as error:  # its message is left out, as it could hold a key
        where = "".join(traceback.format_tb(error.__traceback__))
        print(f"{where}{type(error).__name__} in the key process", file=sys.stderr, flush=True)
        status = 1
    os._exit(status)  # the reading thread holds stdin's lock, which a normal exit would wait for
