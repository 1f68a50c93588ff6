"""Following the focus from field to field, and the text in the one that has it.

One task at a time follows the focus. Each change of window or focus replaces it, so an answer
about a field that has lost the focus is never reported.
"""

import asyncio
import contextlib
import logging
from collections.abc import Callable

from foretype_platform.atspi import connection
from foretype_platform.atspi.applications import Applications, Window
from foretype_platform.atspi.kinds import Classifier, Field
from foretype_platform.atspi.node import PREFIX, Node, State
from foretype_platform.atspi.reading import Reader
from foretype_platform.dbus import Bus, BusError, Message
from foretype_platform.events import Event, FieldKind, Focused, Surrounding, now

RETRY_SECONDS = (0.2, 0.5, 1, 2, 5, 15, 60)
"""Waits between tries for the bus. After the last, each change of window brings one more try."""
SEARCH_DELAY_SECONDS = 0.05
"""A newly active window usually tells of its focus within this time, which saves a search."""
TERMINAL_PAUSE_SECONDS = 0.02
"""Between readings of a terminal, whose text may change without end."""
MASKS = frozenset("●•∙⚫\uf8ff")

_OBJECT = f"{PREFIX}.Event.Object"
_WINDOW = f"{PREFIX}.Event.Window"
log = logging.getLogger(__name__)


class Fields:
    """Reports `Focused` and `Surrounding`. Without `rectangles`, the caret's place is left out."""

    def __init__(self, report: Callable[[Event], None], *, rectangles: bool = True) -> None:
        self.settled = asyncio.Event()
        """Set once the first try for the bus has ended, either way."""
        self._report = report
        self._rectangles = rectangles
        self._window = Window()
        self._scale: float | None = None
        self._bus: Bus | None = None
        self._classifier = Classifier()
        self._task: asyncio.Task[None] | None = None
        self._claimed: Node | None = None
        self._field: Field | None = None
        self._stale = asyncio.Event()
        self._retry = asyncio.Event()

    async def run(self) -> None:
        """Listen until cancelled. While there is no bus, every field is unknown."""
        waits = iter(RETRY_SECONDS)
        while True:
            try:
                await self._listen()
                waits = iter(RETRY_SECONDS)
            except BusError as error:
                log.log(
                    logging.DEBUG if self.settled.is_set() else logging.WARNING,
                    "no accessibility bus (%s), so every field is unknown",
                    error,
                )
            self.settled.set()
            self._retry.clear()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._retry.wait(), next(waits, None))

    def window_changed(
        self, app: str, pid: int = 0, full_screen: bool = False, width: int = 0
    ) -> None:
        """Report an unknown field at once, then find out more. `width` is in pixels."""
        self._window, self._scale = Window(app, pid, full_screen, width), None
        self._retry.set()
        self._lose()
        self._start(self._claimed, search=True)

    def reread(self) -> None:
        self._stale.set()

    async def _listen(self) -> None:
        bus = await connection.connect()
        try:
            self._bus, self._applications = bus, Applications(bus)
            self._classifier = Classifier()  # a new bus gives out the same names again
            for heard, match in (
                (self._on_focus, {"member": "StateChanged", "arg0": "focused"}),
                (self._on_role, {"member": "PropertyChange", "arg0": "accessible-role"}),
                (self._on_caret, {"member": "TextCaretMoved"}),
                (self._on_text, {"member": "TextSelectionChanged"}),
            ):
                await bus.subscribe(heard, interface=_OBJECT, **match)
            await bus.subscribe(self._on_window, interface=_WINDOW)
            await connection.register(bus)
            self._start(None, search=True)
            self.settled.set()
            await bus.closed()
            self._lose()
        finally:
            self._bus = self._claimed = None
            self._start(None)
            bus.close()

    def _node(self, signal: Message) -> Node:
        assert self._bus
        return Node(self._bus, signal.sender, signal.path)

    def _on_focus(self, signal: Message) -> None:
        node, gained = self._node(signal), signal.body[1]
        field = self._field
        if gained and not (field and field.node == node):
            self._claimed = node
            if field and not field.document:
                self._lose()
            self._start(node)
        elif not gained and field and field.node == node and not field.document:
            self._start(None)
            self._lose()

    def _on_window(self, signal: Message) -> None:
        if signal.member == "Activate" and not self._field:
            self._start(self._claimed, search=True)
        elif (
            signal.member == "Deactivate"
            and self._field
            and self._field.node.owner == signal.sender
        ):
            self._lose()
            self._start(self._claimed, search=True)

    def _on_role(self, signal: Message) -> None:
        if self._field and self._field.node == self._node(signal):
            self._start(self._field.node)

    def _on_caret(self, signal: Message) -> None:
        if self._field:
            self._on_text(signal)
        elif self._task is None or self._task.done():  # a focus that no signal told of
            self._start(self._node(signal))

    def _on_text(self, signal: Message) -> None:
        field = self._field
        if field and signal.sender == field.node.owner:
            if field.rich or signal.path == field.node.path:
                self._stale.set()

    def _lose(self) -> None:
        self._field = None
        window = self._window
        self._report(Focused(now(), FieldKind.UNKNOWN, window.app, full_screen=window.full_screen))

    def _start(self, node: Node | None, search: bool = False) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
        if self._bus and (node or search):
            self._task = asyncio.create_task(self._follow(node, search))

    async def _follow(self, node: Node | None, search: bool) -> None:
        try:
            if not (node and await self._has_focus(node)):
                if self._field and await self._has_focus(self._field.node):
                    node = self._field.node
                elif search or node == self._claimed:
                    await asyncio.sleep(SEARCH_DELAY_SECONDS)
                    node = await self._applications.search(self._window)
                else:
                    node = None
            if node:
                await self._enter(await self._classifier.classify(node))
                return
        except (BusError, TypeError, ValueError) as error:  # or an answer of the wrong shape
            log.debug("a field could not be read (%s)", type(error).__name__)
        if self._field:
            self._lose()

    async def _has_focus(self, node: Node) -> bool:
        try:
            owns = await self._applications.owns(node.owner, self._window)
            return owns and State.FOCUSED in await node.states()
        except BusError:
            return False

    async def _enter(self, field: Field) -> None:
        owner = field.node.owner
        app = self._window.app or await self._applications.name(owner)
        if self._scale is None:
            self._scale = await self._applications.scale(owner, self._window)
        last, self._field = self._field, field
        if not (last and field.document and last.document == field.document):
            self._announce(field, app)
        if field.readable:
            await self._watch(field)
            self._classifier.keep_secret(field.node)
            self._field = Field(field.node, FieldKind.SECRET)
            self._announce(self._field, app)

    def _announce(self, field: Field, app: str) -> None:
        reason = "a password field has the focus" if field.kind is FieldKind.SECRET else ""
        full_screen = self._window.full_screen
        self._report(
            Focused(now(), field.kind, app, field.readable, field.in_table, full_screen, reason)
        )

    async def _watch(self, field: Field) -> None:
        """Report the text at each change. Returns if it turns out to be masked."""
        reader = Reader(field, self._scale if self._rectangles else None)
        cancel = await field.node.bus.subscribe(
            self._on_text, sender=field.node.owner, interface=_OBJECT, member="TextChanged"
        )
        try:
            while True:
                self._stale.clear()
                with contextlib.suppress(BusError):  # the application is busy, or the field gone
                    text = await reader.read()
                    if _is_masked(field, text):
                        return
                    if not self._stale.is_set():  # else it may be half old and half new
                        self._report(text)
                if field.kind is FieldKind.UNKNOWN:
                    await asyncio.sleep(TERMINAL_PAUSE_SECONDS)
                await self._stale.wait()
        finally:
            cancel()


def _is_masked(field: Field, text: Surrounding) -> bool:
    """In prose, one bullet may only start a list."""
    shown = text.before + text.after
    return len(shown) > (field.kind is not FieldKind.LINE) and set(shown) <= MASKS
