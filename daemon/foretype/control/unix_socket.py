"""The private channel on Linux. An abstract socket vanishes with its process, even after a kill.

It has no file permissions, so each end asks the kernel who the other is.
"""

import errno
import os
import socket
import struct
import sys
from multiprocessing.connection import Connection

from foretype.control.interface import AlreadyRunning, NotRunning

assert sys.platform == "linux"


def _address() -> str:
    desktop = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY", "")
    return f"\0foretype-{os.getuid()}-{desktop[-80:]}"


def _is_ours(peer: socket.socket) -> bool:
    credentials = struct.Struct("iII")
    _, user, _ = credentials.unpack(
        peer.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, credentials.size)
    )
    return bool(user == os.getuid())


class Listener:
    def __init__(self) -> None:
        self._socket = socket.socket(socket.AF_UNIX)
        try:
            self._socket.bind(_address())
        except OSError as error:
            self._socket.close()
            if error.errno == errno.EADDRINUSE:
                raise AlreadyRunning from None
            raise
        self._socket.listen()

    def accept(self) -> Connection:
        while True:
            with self._socket.accept()[0] as peer:
                if _is_ours(peer):
                    return Connection(peer.detach())

    def close(self) -> None:
        self._socket.shutdown(socket.SHUT_RDWR)  # wakes the thread that waits in accept
        self._socket.close()


def connect() -> Connection:
    with socket.socket(socket.AF_UNIX) as peer:
        if peer.connect_ex(_address()) or not _is_ours(peer):
            raise NotRunning
        return Connection(peer.detach())
