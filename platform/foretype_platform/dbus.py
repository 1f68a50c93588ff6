"""D-Bus, with every call bounded in number and in time. No other module imports dbus-next."""

import asyncio
import contextlib
import socket
from collections.abc import Awaitable, Callable
from typing import Any

from dbus_next.aio.message_bus import MessageBus
from dbus_next.constants import BusType, MessageFlag, MessageType, NameFlag, RequestNameReply
from dbus_next.errors import AuthError, DBusError, InvalidAddressError
from dbus_next.message import Message
from dbus_next.signature import Variant

__all__ = ["LATER", "PROPERTIES", "Bus", "BusError", "Message", "Variant", "connect"]

PROPERTIES = "org.freedesktop.DBus.Properties"
TIMEOUT_SECONDS = 2.0
IN_FLIGHT = 64
"""The system bus refuses a call while 128 wait for their replies."""

DAEMON = ("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")

Answer = tuple[str, list[Any]]
"""A method's result: its signature and its values."""
LATER: Answer = ("later", [])
"""The call is taken, and will be answered with `Bus.respond` or `Bus.refuse`."""


class BusError(Exception):
    """Shows the error's D-Bus name alone, since its `detail` could quote a user."""

    def __init__(self, name: str, detail: str = "") -> None:
        super().__init__(name)
        self.detail = detail


class _Connection(MessageBus):
    """dbus-next's, less two faults.

    It spins for ever on a bus that ends during the greeting, and it hangs up when its socket's
    buffer is full, as after a few hundred messages that the bus has yet to read.
    """

    async def open(self) -> None:
        self._writer.sock = _PatientSocket(self._sock)
        try:
            await asyncio.wait_for(self.connect(), 5 * TIMEOUT_SECONDS)
        except BaseException:
            self._finalize()  # type: ignore[no-untyped-call]
            self.release()
            raise

    def release(self) -> None:
        """dbus-next leaves its descriptor open."""
        with contextlib.suppress(OSError):  # closing tries to write what is left
            self._stream.close()
        self._sock.close()

    async def _auth_readline(self) -> str:
        line = b""
        while not line.endswith(b"\r\n"):
            if not (byte := await self._loop.sock_recv(self._sock, 1)):
                raise EOFError
            line += byte
        return line[:-2].decode()


class _PatientSocket:
    def __init__(self, real: socket.socket) -> None:
        self._real = real

    def send(self, data: bytes) -> int:
        try:
            return self._real.send(data)
        except BlockingIOError:
            return 0


class Bus:
    def __init__(self, bus: _Connection) -> None:
        self._bus: Any = bus  # dbus-next is only partly typed
        self._slots = asyncio.Semaphore(IN_FLIGHT)
        self._closed = asyncio.ensure_future(self._until_closed())

    @property
    def unique_name(self) -> str:
        return str(self._bus.unique_name)

    async def call(
        self,
        destination: str,
        path: str,
        interface: str,
        member: str,
        signature: str = "",
        *body: Any,
        timeout: float = TIMEOUT_SECONDS,
    ) -> list[Any]:
        """The reply's values. Raises BusError for an error, a time-out or a closed bus."""
        message = Message(
            destination, path, interface, member, signature=signature, body=list(body)
        )
        if self._closed.done():
            raise BusError("Disconnected")
        try:
            async with asyncio.timeout(timeout), self._slots:
                reply = await self._bus.call(message)
        except (OSError, EOFError) as error:  # a time-out is an OSError
            raise BusError(type(error).__name__) from None
        finally:  # dbus-next would wait for ever for a reply that never comes
            self._bus._method_return_handlers.pop(message.serial, None)
        if reply is None:
            raise BusError("Disconnected")
        if reply.message_type is MessageType.ERROR:
            raise BusError(reply.error_name, str(reply.body[0]) if reply.body else "")
        return list(reply.body)

    async def get(self, destination: str, path: str, interface: str, name: str) -> Any:
        """A property's value."""
        (value,) = await self.call(destination, path, PROPERTIES, "Get", "ss", interface, name)
        return value.value

    async def set(
        self, destination: str, path: str, interface: str, name: str, value: Variant
    ) -> None:
        await self.call(destination, path, PROPERTIES, "Set", "ssv", interface, name, value)

    async def subscribe(self, heard: Callable[[Message], None], **match: str) -> Callable[[], None]:
        """Call `heard` with each signal that fits a match rule, until the result is called.

        The bus applies the whole rule. Between one connection's subscriptions, only `interface`,
        `member` and `path` tell signals apart.
        """
        fields = [(k, v) for k, v in match.items() if k in ("interface", "member", "path")]

        def handle(message: Message) -> None:
            if message.message_type is MessageType.SIGNAL and all(
                getattr(message, field) == value for field, value in fields
            ):
                heard(message)

        def cancel() -> None:
            self._bus.remove_message_handler(handle)
            self._send(Message(*DAEMON, "RemoveMatch", signature="s", body=[rule]))

        self._bus.add_message_handler(handle)
        rule = ",".join(f"{key}='{value}'" for key, value in {"type": "signal", **match}.items())
        await self.call(*DAEMON, "AddMatch", "s", rule)
        return cancel

    def serve(self, answer: Callable[[Message], Answer | None]) -> None:
        """Answer method calls, in the order they come. None leaves a call to other handlers.

        `answer` may raise BusError with a full error name, such as `org.example.Error.Failed`.
        """

        def handle(message: Message) -> Message | bool:
            if message.message_type is not MessageType.METHOD_CALL:
                return False
            try:
                result = answer(message)
            except BusError as error:
                return Message.new_error(message, str(error), "")
            if result is None:
                return False
            if result is LATER or message.flags & MessageFlag.NO_REPLY_EXPECTED:
                return True
            return Message.new_method_return(message, *result)

        self._bus.add_message_handler(handle)

    def serve_async(self, path: str, answer: Callable[[Message], Awaitable[Answer]]) -> None:
        """Answer each method call on `path` in a task of its own. `answer` may raise BusError."""
        tasks = set()

        async def reply(call: Message) -> None:
            try:
                signature, values = await answer(call)
            except BusError as error:
                self.refuse(call, error)
            else:
                self.respond(call, signature, *values)

        def take(call: Message) -> Answer | None:
            if call.path != path:
                return None
            tasks.add(task := asyncio.create_task(reply(call)))
            task.add_done_callback(tasks.discard)
            return LATER

        self.serve(take)

    def respond(self, call: Message, signature: str = "", *body: Any) -> None:
        self._send(Message.new_method_return(call, signature, [*body]))

    def refuse(self, call: Message, error: BusError) -> None:
        self._send(Message.new_error(call, str(error), error.detail))

    def emit(self, path: str, interface: str, member: str, signature: str = "", *body: Any) -> None:
        self._send(Message.new_signal(path, interface, member, signature, [*body]))

    async def own(self, name: str) -> bool:
        """Take a well-known name, unless another connection has it."""
        (reply,) = await self.call(*DAEMON, "RequestName", "su", name, NameFlag.DO_NOT_QUEUE.value)
        return RequestNameReply(reply) is not RequestNameReply.EXISTS

    async def process_id(self, name: str) -> int:
        return int((await self.call(*DAEMON, "GetConnectionUnixProcessID", "s", name))[0])

    async def closed(self) -> None:
        """Wait until the connection ends, for whatever reason."""
        await asyncio.shield(self._closed)

    def close(self) -> None:
        if not self._closed.done():
            self._bus.disconnect()

    def _send(self, message: Message) -> None:
        if not self._closed.done():
            sent = self._bus.send(message)
            sent.add_done_callback(lambda done: done.cancelled() or done.exception())

    async def _until_closed(self) -> None:
        with contextlib.suppress(Exception):  # it raises whatever ended the connection
            await self._bus.wait_for_disconnect()
        self._bus.release()


async def connect(address: str = "session") -> Bus:
    """Connect to `session`, `system` or a D-Bus address. Raises BusError."""
    try:
        if address in ("session", "system"):
            bus = _Connection(bus_type=BusType[address.upper()])
        else:
            bus = _Connection(address)
        await bus.open()
    except (OSError, EOFError, AuthError, DBusError, InvalidAddressError) as error:
        raise BusError(type(error).__name__) from None
    return Bus(bus)
