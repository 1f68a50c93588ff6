"""Ask the running daemon for something."""

import sys
import time
from contextlib import closing, suppress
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
    """Whether one was running. It is gone on return, so that another can start."""
    try:
        client = connect()
    except NotRunning:
        return False
    deadline = time.monotonic() + TIMEOUT_SECONDS
    with closing(client), suppress(NotRunning):
        client.call("Quit")
        while time.monotonic() < deadline:
            time.sleep(QUIT_CHECK_SECONDS)
            connect().close()
        raise NoAnswer
    return True
