"""Follows the focus on the accessibility bus, and reports the field and its text.

Signals only note what has changed. One task then asks the application, so its answers come in
order, and an answer that a newer signal has overtaken is thrown away.
"""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass, replace

from foretype_platform import dbus
from foretype_platform.atspi.accessible import ROOT, Accessible, Role
from foretype_platform.atspi.caret import finder_for
from foretype_platform.atspi.connection import stay_connected
from foretype_platform.atspi.kinds import Found, Kinds, shows_masks
from foretype_platform.atspi.reader import Reader
from foretype_platform.atspi.search import focused_in_active_window
from foretype_platform.events import Event, FieldKind, Focused, Rect, now
from foretype_platform.quirks import is_silent_at_first

BLUR_SECONDS = 0.05  # between two paragraphs of a document, nothing has the focus for a moment
SAME_MOMENT_MS = 300
SECOND_LOOKS_SECONDS = (0.3, 1, 2.5, 6)
# A terminal that prints by itself would be read without end. After this many signals we wait to be
# asked, as we are at the next key.
MOST_UNASKED = 500


@dataclass(frozen=True, slots=True)
class Window:
    """The window with the keyboard, as far as the back end knows it.

    `width` is in pixels. `inside` is its place on the screen, less any shadow that it draws itself.
    """

    id: int = 0
    app: str = ""
    pid: int = 0
    full_screen: bool = False
    width: int = 0
    inside: Rect | None = None


class Fields:
    def __init__(self, report: Callable[[Event], None], screen_coordinates: bool) -> None:
        self._report = report
        self._screen_coordinates = screen_coordinates
        self._kinds = Kinds()
        self._window = Window()
        self._secret = ""
        self._activated_at = 0.0
        self._target: Accessible | None = None
        self._targeted_at = 0.0
        self._found: Found | None = None
        self._reader: Reader | None = None
        self._app = ""
        self._told: tuple[object, Focused] | None = None
        self._focus_changed = self._text_changed = self._search = False
        self._unasked = 0
        self._work = asyncio.Event()
        self._nudge = asyncio.Event()
        self._second_looks: list[asyncio.TimerHandle] = []
        self._waking: set[asyncio.Task[None]] = set()

    def activate(self, window: Window) -> None:
        """Another window has the keyboard, or this one has changed."""
        is_new, self._window = window.id != self._window.id, window
        if is_new:
            self._activated_at = now()
            self._found = self._reader = None
            self._look_for_focus(search=True)
            self._nudge.set()
            self._plan_second_looks()
        self._tell()

    def set_secret(self, reason: str) -> None:
        """While there is a `reason`, every field is secret and none is read."""
        self._secret = reason
        self._tell()
        self.reread()

    def reread(self) -> None:
        self._unasked = 0
        self._text_signalled()

    async def run(self) -> None:
        """Never ends. With no accessibility bus, every field is unknown."""
        self._tell()
        await stay_connected(self._heard, self._follow, self._nudge)

    async def _follow(self, bus: dbus.Bus) -> None:
        self._look_for_focus(search=True)
        try:
            await self._answer(bus)
        finally:
            self._kinds = Kinds()  # the next bus gives the same names to other programs
            self._target = self._found = self._reader = None
            self._tell()

    def _heard(self, bus: dbus.Bus, signal: dbus.Message) -> None:
        source, target = Accessible(bus, signal.sender, signal.path), self._target
        is_ours = target is not None and source.owner == target.owner
        match signal.member, signal.body:
            case "StateChanged", ["focused", 1, *_]:
                self._target, self._targeted_at = source, now()
                self._look_for_focus()
            case "StateChanged", ["focused", *_] if source == target:
                self._target = None
                self._look_for_focus()
            case "Activate", _:
                task = asyncio.create_task(source.wake())
                self._waking.add(task)
                task.add_done_callback(self._waking.discard)
                self._plan_second_looks()
                self._look_for_focus(search=True)
            case "Deactivate", _ if is_ours:
                self._look_for_focus()
            case "TextCaretMoved", _ if is_ours and source != target and self._is_unread():
                self._target, self._targeted_at = source, now()
                self._look_for_focus()  # a new document may get the focus before it has a paragraph
            case (("TextCaretMoved" | "TextSelectionChanged"), _) if is_ours:
                self._text_signalled()
            case "TextChanged", _ if self._reader and source in (target, self._reader.holder):
                self._text_signalled()

    def _plan_second_looks(self) -> None:
        for timer in self._second_looks:
            timer.cancel()
        later = asyncio.get_running_loop().call_later
        self._second_looks = [later(delay, self._look_again) for delay in SECOND_LOOKS_SECONDS]

    def _look_again(self) -> None:
        if is_silent_at_first(self._window.app or self._app) and self._is_unread():
            self._target = None
            self._look_for_focus(search=True)
        elif self._found.provisional if self._found else self._target:
            self._look_for_focus()  # GTK 4 tells of a new window's focus before it can answer

    def _is_unread(self) -> bool:
        return not self._found or (self._found.kind is FieldKind.UNKNOWN and not self._reader)

    def _text_signalled(self) -> None:
        self._unasked += bool(self._found and self._found.kind is FieldKind.UNKNOWN)
        if self._unasked <= MOST_UNASKED:
            self._text_changed = True
            self._work.set()

    def _look_for_focus(self, *, search: bool = False) -> None:
        self._focus_changed = True
        self._search |= search
        self._work.set()

    async def _answer(self, bus: dbus.Bus) -> None:
        while True:
            await self._work.wait()
            self._work.clear()
            # The application may have closed, hung or answered out of form. It will signal again.
            with contextlib.suppress(dbus.BusError, TypeError, ValueError):
                if self._focus_changed:
                    await self._find_field(bus)
                if self._text_changed and not self._focus_changed:
                    await self._read()

    async def _find_field(self, bus: dbus.Bus) -> None:
        self._focus_changed, self._unasked = False, 0
        found = reader = None
        try:
            found = await self._describe(bus)
            if not found and not self._focus_changed:
                await asyncio.sleep(BLUR_SECONDS)
            if not found and self._search and not self._focus_changed:
                self._search = False
                searched = await focused_in_active_window(bus, self._window.pid)
                if searched and not self._focus_changed:
                    self._target, self._targeted_at = searched, now()
                    found = await self._describe(bus)
            reader = await self._reader_of(found) if found and found.readable else None
        finally:
            if not self._focus_changed:
                if found and found.provisional and not (self._found and self._found.provisional):
                    self._plan_second_looks()
                self._found, self._reader = found, reader
                self._search, self._text_changed = False, True
                self._tell()

    async def _describe(self, bus: dbus.Bus) -> Found | None:
        target, pid = self._target, self._window.pid
        if not target:
            return None
        try:
            # A sandboxed application has another process id on the bus, so timing must do.
            is_old = self._targeted_at < self._activated_at - SAME_MOMENT_MS
            if is_old and (not pid or pid != await bus.process_id(target.owner)):
                return None
            if not self._window.app:
                root = Accessible(bus, target.owner, ROOT)
                self._app = ""
                with contextlib.suppress(dbus.BusError):  # GTK 4 signals before it has a root
                    self._app = str(await root.get("Accessible.Name")).lower()
            return await self._kinds.describe(target)
        except dbus.BusError:
            return None

    async def _reader_of(self, found: Found) -> Reader:
        if not self._screen_coordinates:
            return Reader(found, None)
        return Reader(
            found, await finder_for(found, self._window.width, lambda: self._window.inside)
        )

    async def _read(self) -> None:
        self._text_changed = False
        found, reader = self._found, self._reader
        if self._secret or not found or not reader:
            return
        reading = await reader.read()
        masked = await shows_masks(found, reading.before + reading.after)
        if self._text_changed or self._focus_changed or self._secret:
            return
        if masked:
            self._kinds.remember_secret(found.names)
            self._found = replace(found, kind=FieldKind.SECRET, readable=False)
            self._reader = None
            self._tell()
        else:
            self._report(reading)

    def _tell(self) -> None:
        window, found = self._window, self._found
        app = window.app or (self._app if found else "")
        if app == "soffice" and found and Role.DOCUMENT_SPREADSHEET in found.within:
            app = "libreoffice-calc"  # on the bus, all of LibreOffice has one name
        focus = Focused(0, FieldKind.UNKNOWN, app, full_screen=window.full_screen)
        if self._secret:
            focus = replace(focus, kind=FieldKind.SECRET, reason=self._secret)
        elif found:
            focus = replace(
                focus, kind=found.kind, readable=found.readable, in_table=found.in_table
            )
        told = ((window.id, found.identity if found else None), focus)
        if told != self._told:
            self._told = told
            self._report(replace(focus, time=now()))
