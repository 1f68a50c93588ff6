"""The daemon's side: the key process hears keys and windows, and AT-SPI tells of fields."""

import os
from collections.abc import Callable
from typing import cast

from foretype_platform.atspi import Fields, Window
from foretype_platform.events import Event, Reply
from foretype_platform.link.parent import KeyProcess
from foretype_platform.logind import watch_session
from foretype_platform.tasks import until_one_ends
from foretype_platform.x11.messages import ActiveWindow, Grabbed, Repertoire

GRABBED = "the screen is locked, or another program holds the keyboard"


class X11Backend:
    name = "x11"

    def __init__(self) -> None:
        self._keys = KeyProcess("foretype_platform.x11.process", str(os.getpid()))
        self._fields: Fields | None = None
        self._repertoire = Repertoire()

    async def run(self, report: Callable[[Event], None], ready: Callable[[], None]) -> None:
        fields = self._fields = Fields(report, screen_coordinates=True)
        reasons = {"session": "", "grab": ""}

        def silence(**reason: str) -> None:
            reasons.update(reason)
            fields.set_secret(reasons["session"] or reasons["grab"])

        def receive(message: object) -> None:
            match message:
                case ActiveWindow(window, app, pid, full_screen, width, inside):
                    fields.activate(Window(window, app, pid, full_screen, width, inside))
                    self._keys.send(message)
                case Grabbed(grabbed):
                    silence(grab=GRABBED if grabbed else "")
                case Repertoire():
                    self._repertoire = message
                case _:
                    report(cast(Event, message))

        await until_one_ends(
            self._keys.run(receive, ready),
            fields.run(),
            watch_session(lambda reason: silence(session=reason)),
        )

    def reply(self, reply: Reply) -> None:
        self._keys.send(reply)

    def reread(self) -> None:
        if self._fields:
            self._fields.reread()

    def can_type(self, text: str) -> bool:
        return self._repertoire.can_type(text)
