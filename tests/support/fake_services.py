"""Stand-ins for logind and KDE's layout service, on a test's own bus."""

import asyncio
import threading

from foretype_platform import dbus


class Service:
    def __init__(self, address):
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        asyncio.run_coroutine_threadsafe(self._start(address), self._loop).result()

    def emit(self, *signal):
        self._loop.call_soon_threadsafe(self._bus.emit, *signal)

    async def _start(self, address):
        self._bus = await dbus.connect(address)
        self._bus.serve(self.answer)
        assert await self._bus.own(self.name)


class Logind(Service):
    name = "org.freedesktop.login1"
    session = "/org/freedesktop/login1/session/_37"

    def __init__(self, address, **properties):
        self._properties = _booleans({"Active": True, "LockedHint": False} | properties)
        super().__init__(address)

    def set(self, **properties):
        self._properties |= _booleans(properties)
        change = (f"{self.name}.Session", _booleans(properties), [])
        self.emit(self.session, dbus.PROPERTIES, "PropertiesChanged", "sa{sv}as", *change)

    def answer(self, call):
        match call.member, call.body:
            case "Get", [_, "Id"]:
                return "v", [dbus.Variant("s", "7")]
            case "GetSession", ["7"]:
                return "o", [self.session]
            case "GetAll", _ if call.path == self.session:
                return "a{sv}", [self._properties]
        return None


class KdeLayouts(Service):
    name = "org.kde.keyboard"

    def switch(self, index):
        self.emit("/Layouts", "org.kde.KeyboardLayouts", "layoutChanged", "u", index)

    def answer(self, call):
        return ("u", [1]) if call.member == "getLayout" else None


def _booleans(properties):
    return {name: dbus.Variant("b", value) for name, value in properties.items()}
