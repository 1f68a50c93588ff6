"""Stand-ins for logind and KDE's layout service, on a test's own bus."""

import asyncio
import os
import threading

from foretype_platform import dbus

SESSIONS = "/org/freedesktop/login1/session/"
USUAL = {"Type": "wayland", "State": "online", "Active": True, "LockedHint": False}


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
    """The caller is a user service, outside any session, unless it is told to be `inside` one."""

    name = "org.freedesktop.login1"

    def __init__(self, address, inside=None, **desktop):
        self._inside = inside
        self._sessions = {
            "ssh": (os.getuid(), "", {"Type": "tty"}),
            "console": (os.getuid(), "seat0", {"Type": "tty", "Active": False}),
            "desktop": (os.getuid(), "seat0", desktop),
            "ended": (os.getuid(), "seat0", {"State": "closing", "Active": False}),
            "other": (os.getuid() + 1, "seat1", {}),
        }
        super().__init__(address)

    def set(self, **properties):
        self._sessions["desktop"][2].update(properties)
        change = (f"{self.name}.Session", _variants(properties), [])
        self.emit(SESSIONS + "desktop", dbus.PROPERTIES, "PropertiesChanged", "sa{sv}as", *change)

    def answer(self, call):
        if call.member == "GetSessionByPID":
            if not self._inside:
                raise dbus.BusError(f"{self.name}.NoSessionForPID")
            return "o", [SESSIONS + self._inside]
        if call.member == "ListSessions":
            found = self._sessions.items()
            return "a(susso)", [[[n, user, "", seat, SESSIONS + n] for n, (user, seat, _) in found]]
        if call.member == "GetAll":
            return "a{sv}", [_variants(USUAL | self._sessions[call.path.removeprefix(SESSIONS)][2])]
        return None


class KdeLayouts(Service):
    name = "org.kde.keyboard"

    def switch(self, index):
        self.emit("/Layouts", "org.kde.KeyboardLayouts", "layoutChanged", "u", index)

    def answer(self, call):
        return ("u", [1]) if call.member == "getLayout" else None


def _variants(properties):
    return {k: dbus.Variant("s" if isinstance(v, str) else "b", v) for k, v in properties.items()}
