"""The IBus key process. It stands in for IBus's plain keyboard engine while Foretype runs.

Registering at run time, and not as an input source, leaves the desktop's sources, layouts and
layout switching as the user set them. The desktop picks its plain engine anew after a change of
layout or a password field, and we take its place each time. Real input methods are left alone.
"""

import asyncio
import contextlib

from foretype_platform import dbus, desktop
from foretype_platform.backend import BackendError
from foretype_platform.events import Reply, Surrounding
from foretype_platform.ibus import wire
from foretype_platform.ibus.discovery import bus_address
from foretype_platform.ibus.engine import Engine
from foretype_platform.ibus.messages import ShowList
from foretype_platform.ibus.shell import running_shell
from foretype_platform.keyloop import obey, serve_async
from foretype_platform.link.child import Daemon
from foretype_platform.tasks import until_one_ends

FIRST_ATTEMPTS = 15
"""At login, IBus may start after us."""
RETRY_SECONDS = 1.0
SLOWEST_RETRY_SECONDS = 10
SWITCH_SECONDS = 15

_PLAIN = "xkb:"


class Process:
    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon
        self._engine = Engine(daemon.send)
        self._plain_engine = "xkb:us::eng"
        self._started = False

    async def run(self) -> None:
        await until_one_ends(self._obey(), self._stay_connected())

    async def _obey(self) -> None:
        try:
            await obey(self._daemon, self._message)
        finally:
            self._engine.keys.stop_holding()

    def _message(self, message: object) -> None:
        if isinstance(message, Reply):
            self._engine.keys.reply(message)
        elif isinstance(message, Surrounding):
            self._engine.keys.pacer.text_seen(message.before)
        elif isinstance(message, ShowList):
            self._engine.show(message)

    async def _stay_connected(self) -> None:
        failures = 0
        while self._started or failures < FIRST_ATTEMPTS:
            failures += 1
            with contextlib.suppress(dbus.BusError):
                if address := await asyncio.to_thread(bus_address):
                    await self._serve(address)
                    failures = 0
            gone_for_long = failures > FIRST_ATTEMPTS
            await asyncio.sleep(SLOWEST_RETRY_SECONDS if gone_for_long else RETRY_SECONDS)
        raise BackendError(
            "IBus is not running on this desktop. Make it your input method and log in again, "
            "or use another --backend."
        )

    async def _serve(self, address: str) -> None:
        if desktop.is_gnome():
            self._engine.keys.shell = await running_shell()
        bus = await dbus.connect(address)
        self._engine.attach(bus)
        try:
            await until_one_ends(bus.closed(), self._stand_in(bus))
        finally:
            self._engine.leave()
            with contextlib.suppress(dbus.BusError):
                await self._hand_back(bus, address)
            bus.close()

    async def _hand_back(self, bus: dbus.Bus, address: str) -> None:
        """Set the engine before we disconnect, as GNOME drops a key that gets no answer.

        IBus then unsets whichever engine is current, so set it again after.
        """
        if await _current_engine(bus) in ("", wire.ENGINE_NAME):
            await bus.call(*wire.IBUS, "SetGlobalEngine", "s", self._plain_engine)
        engine = await _current_engine(bus)  # our last answers go out ahead of this call
        bus.close()
        await bus.closed()
        with contextlib.closing(await dbus.connect(address)) as again:
            await again.call(*wire.IBUS, "SetGlobalEngine", "s", engine)

    async def _stand_in(self, bus: dbus.Bus) -> None:
        changed = asyncio.Event()
        await bus.subscribe(
            lambda _: changed.set(), interface=wire.IBUS[2], member="GlobalEngineChanged"
        )
        await bus.call(*wire.IBUS, "RegisterComponent", "v", wire.component())
        while True:
            changed.clear()
            current = await _current_engine(bus)
            if not current or current.startswith(_PLAIN):
                self._plain_engine = current or self._plain_engine
                try:
                    await bus.call(
                        *wire.IBUS, "SetGlobalEngine", "s", wire.ENGINE_NAME, timeout=SWITCH_SECONDS
                    )
                except dbus.BusError:  # the desktop was choosing at the same moment
                    await asyncio.sleep(RETRY_SECONDS)
                    continue
            if not self._started:
                self._started = True
                self._daemon.ready()
            await changed.wait()


async def _current_engine(bus: dbus.Bus) -> str:
    try:
        return wire.name_of_engine((await bus.call(*wire.IBUS, "GetGlobalEngine"))[0])
    except dbus.BusError as error:
        if str(error) == "org.freedesktop.DBus.Error.Failed":  # there is none
            return ""
        raise


if __name__ == "__main__":
    serve_async(lambda daemon: Process(daemon).run())
