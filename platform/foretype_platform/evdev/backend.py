"""The daemon's side of the evdev back end: keys from the key process, fields from AT-SPI."""

from collections.abc import Callable
from functools import partial
from typing import cast

from foretype_platform.atspi import Fields, Window
from foretype_platform.backend import BackendError
from foretype_platform.evdev import access
from foretype_platform.evdev.messages import ActiveWindow, Away, Layout
from foretype_platform.evdev.speller import spell
from foretype_platform.events import Edit, Event, Reply
from foretype_platform.link.parent import KeyProcess
from foretype_platform.tasks import until_one_ends

NO_WINDOW = "no window has the keyboard, as on a lock screen"


class EvdevBackend:
    name = "evdev"

    def __init__(self) -> None:
        self._process = KeyProcess("foretype_platform.evdev.process")
        self._fields: Fields | None = None
        self._layout: Layout | None = None
        self._away = self._no_window = ""

    async def run(self, report: Callable[[Event], None], ready: Callable[[], None]) -> None:
        if problem := access.problem():
            raise BackendError(problem)
        # A Wayland application knows its caret's place in its window, but not the window's.
        self._fields = fields = Fields(report, screen_coordinates=False)
        receive = partial(self._receive, fields, report)
        await until_one_ends(fields.run(), self._process.run(receive, ready))

    def reply(self, reply: Reply) -> None:
        self._process.send(reply)

    def reread(self) -> None:
        if self._fields:
            self._fields.reread()

    def can_type(self, text: str) -> bool:
        return self._layout is not None and spell([Edit(0, text)], self._layout) is not None

    def _receive(self, fields: Fields, report: Callable[[Event], None], message: object) -> None:
        match message:
            case Layout():
                self._layout = message
            case ActiveWindow():
                self._no_window = "" if message.id else NO_WINDOW
                app = _short_name(message.app)
                fields.activate(Window(message.id, app, full_screen=message.full_screen))
                fields.set_secret(self._away or self._no_window)
            case Away():
                self._away = message.reason
                fields.set_secret(self._away or self._no_window)
            case _:
                report(cast(Event, message))


def _short_name(app_id: str) -> str:
    """`org.xfce.mousepad` is `mousepad`."""
    return app_id.lower().rpartition(".")[2] if app_id.count(".") > 1 else app_id.lower()
