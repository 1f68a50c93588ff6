"""Control without D-Bus: JSON messages over a channel that only the current user can use."""

import asyncio
import contextlib
import json
import sys
import threading
from collections.abc import AsyncIterator
from concurrent.futures import CancelledError
from typing import Any

from foretype.control.interface import NoAnswer, NotRunning
from foretype.control.service import MAX_TEXT_BYTES, Service
from foretype.errors import UserError

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection

    from foretype.control.named_pipe import Listener, connect
else:
    from multiprocessing.connection import Connection

    from foretype.control.unix_socket import Listener, connect

MAX_MESSAGE_BYTES = 8 * MAX_TEXT_BYTES  # JSON spends up to six bytes on one


@contextlib.asynccontextmanager
async def serving(service: Service) -> AsyncIterator[None]:
    listener = Listener()
    loop = asyncio.get_running_loop()

    def accept() -> None:
        with contextlib.suppress(OSError):  # the listener was closed
            while True:
                work = (listener.accept(), service, loop)
                threading.Thread(target=_converse, args=work, daemon=True).start()

    threading.Thread(target=accept, daemon=True).start()
    try:
        yield
    finally:
        listener.close()


def _converse(connection: Connection, service: Service, loop: asyncio.AbstractEventLoop) -> None:
    with connection, contextlib.suppress(EOFError, OSError, RuntimeError, CancelledError):
        try:
            while True:
                answer = _answer(service, connection, connection.recv_bytes(MAX_MESSAGE_BYTES))
                reply = asyncio.run_coroutine_threadsafe(answer, loop).result()
                connection.send_bytes(json.dumps(reply).encode())
        finally:
            loop.call_soon_threadsafe(service.gone, connection)


async def _answer(service: Service, caller: Connection, request: bytes) -> dict[str, object]:
    try:
        method, *args = json.loads(request)
        return {"result": await service.answer(caller, method, args)}
    except (ValueError, TypeError, RecursionError):
        return {"error": "A request is a JSON list: the method, then its arguments."}
    except UserError as error:
        return {"error": str(error)}


class Client:
    def __init__(self, timeout: float) -> None:
        self._connection = connect()
        self._timeout = timeout

    def call(self, method: str, *args: object) -> Any:
        try:
            self._connection.send_bytes(json.dumps([method, *args]).encode())
            if not self._connection.poll(self._timeout):
                raise NoAnswer
            reply = json.loads(self._connection.recv_bytes())
        except (EOFError, OSError):
            raise NotRunning from None
        if "error" in reply:
            raise UserError(reply["error"])
        return reply["result"]

    def close(self) -> None:
        self._connection.close()
