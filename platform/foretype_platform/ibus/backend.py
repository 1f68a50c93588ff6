"""The daemon's side of the IBus back end."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from foretype_platform import desktop
from foretype_platform.backend import BackendError, Entries, OnClick
from foretype_platform.events import CaretMoved, Event, Output, Press, Reply, Surrounding
from foretype_platform.ibus.discovery import is_ibus_installed
from foretype_platform.ibus.focus import Focus
from foretype_platform.ibus.messages import Context, ListClicked, ShowList
from foretype_platform.ibus.switches import Switches
from foretype_platform.keys import parse_key
from foretype_platform.link.parent import KeyProcess
from foretype_platform.tasks import until_one_ends


class IBusBackend:
    name = "ibus"

    def __init__(self) -> None:
        self._process = KeyProcess("foretype_platform.ibus.process")
        self._focus = Focus(self._tell, lambda: self._switches.working)
        self._switches = Switches(self._tell)
        self._report: Callable[[Event], None] = lambda _: None
        self._clicked: OnClick = lambda _slot, _right: None

    @property
    def draws_list(self) -> bool:
        return desktop.is_gnome() and bool(self._focus.context.id)

    async def run(self, report: Callable[[Event], None], ready: Callable[[], None]) -> None:
        if not is_ibus_installed():
            raise BackendError(
                "IBus is not installed. Add the ibus package, or use --backend auto."
            )
        self._report = report
        await until_one_ends(
            self._focus.fields.run(), self._switches.run(), self._process.run(self._receive, ready)
        )

    def reply(self, reply: Reply) -> None:
        by_evdev = self._switches.working and self._is_beyond_ibus(reply.outputs)
        self._switches.reply(reply.claim.switches, reply.outputs if by_evdev else ())
        self._process.send(replace(reply, outputs=()) if by_evdev else reply)

    def reread(self) -> None:
        self._focus.reread()

    def can_type(self, text: str) -> bool:
        return "\0" not in text  # all that D-Bus can't carry

    def show_list(self, entries: Entries, highlight: int | None, clicked: OnClick) -> None:
        self._clicked = clicked
        self._process.send(ShowList(tuple(entries), highlight))

    def _is_beyond_ibus(self, outputs: tuple[Output, ...]) -> bool:
        """IBus reaches only a text field, and never the desktop's shortcuts, such as Alt+Tab."""
        keys = (parse_key(output.chord) for output in outputs if isinstance(output, Press))
        return not self._focus.context.id or any(key.modifiers and not key.text for key in keys)

    def _tell(self, event: Event) -> None:
        # The key process learns from this one source which keys have arrived. IBus's own text may
        # lag behind AT-SPI's, and the two mixed would go back and forth.
        if isinstance(event, Surrounding):
            self._process.send(event)
        self._report(event)

    def _receive(self, message: object) -> None:
        match message:
            case Context() | Surrounding() | CaretMoved():
                self._focus.from_ibus(message)
            case ListClicked(slot, right):
                self._clicked(slot, right)
            case _:
                self._report(cast(Event, message))
