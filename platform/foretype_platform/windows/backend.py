"""Joins the key process and the reading of fields into one stream of events."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import asyncio
import contextlib
import os
from collections.abc import Callable
from dataclasses import replace

from foretype_platform.events import (
    CaretMoved,
    Event,
    FieldKind,
    Focused,
    Reply,
    Surrounding,
    now,
)
from foretype_platform.link.parent import KeyProcess
from foretype_platform.windows import focus
from foretype_platform.windows.fields import Fields, Look
from foretype_platform.windows.messages import Target
from foretype_platform.windows.reading import Reading
from foretype_platform.windows.watcher import Watcher


class WindowsBackend:
    name = "windows"

    def __init__(self) -> None:
        self._keys = KeyProcess("foretype_platform.windows.hooks", str(os.getpid()))
        self._report: Callable[[Event], None] = lambda event: None
        self._fields: Fields | None = None
        self._window: int | None = None
        self._focus: tuple[object, Focused] | None = None
        self._reading: Reading | None = None

    async def run(self, report: Callable[[Event], None], ready: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()

        def on_loop(function: Callable[..., None], argument: object) -> None:
            with contextlib.suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(function, argument)

        def started() -> None:
            self._keys.send(Target(self._window or 0))
            self._look_soon()
            ready()

        self._report = report
        self._fields = fields = Fields(lambda look: on_loop(self._found, look))
        watcher = Watcher(fields.look_soon, lambda switched: on_loop(report, switched))
        try:
            await self._keys.run(self._heard, started)
        finally:
            self._report = lambda event: None
            watcher.close()
            fields.close()

    def reply(self, reply: Reply) -> None:
        self._keys.send(reply)
        if reply.outputs or reply.forward:
            self._look_soon()

    def reread(self) -> None:
        self._reading = None
        self._look_soon()

    def can_type(self, text: str) -> bool:
        return True  # it goes as Unicode, whatever the layout

    def _look_soon(self) -> None:
        if self._fields:
            self._fields.look_soon()

    def _heard(self, message: object) -> None:
        if isinstance(message, Event):
            self._look_soon()
            self._report(message)
        elif isinstance(message, Target) and message.window != self._window:
            self._move_to(message.window)
            self._look_soon()
            self._report(Focused(now(), FieldKind.SECRET, reason="the focus has just moved"))

    def _move_to(self, window: int) -> None:
        self._window, self._focus = window, None
        self._keys.send(Target(window))

    def _found(self, look: Look) -> None:
        if look.window != focus.window():  # it moved on while we read
            self._look_soon()
            return
        if look.window != self._window:
            self._move_to(look.window)
        self._report_focus(look)
        reading = look.reading
        if reading == self._reading or reading.kind is FieldKind.SECRET:
            return
        self._reading = reading
        if reading.before is None:
            self._report(CaretMoved(look.time, reading.caret))
        else:
            text = (reading.before, reading.after, reading.selected)
            self._report(Surrounding(look.time, *text, reading.caret))

    def _report_focus(self, look: Look) -> None:
        reading = look.reading
        readable = reading.before is not None
        focused = Focused(
            0, reading.kind, look.app, readable, reading.in_table, look.full_screen, reading.reason
        )
        if (reading.field, focused) == self._focus:
            return
        self._focus, self._reading = (reading.field, focused), None
        self._report(replace(focused, time=look.time))
