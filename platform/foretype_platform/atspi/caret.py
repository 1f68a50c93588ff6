"""Where a caret is on the screen, from the boxes of the characters beside it."""

import contextlib
from collections.abc import Callable
from dataclasses import replace

from foretype_platform.atspi.accessible import ROOT, SCREEN, WINDOW, Accessible, Role
from foretype_platform.atspi.kinds import Found
from foretype_platform.atspi.qt_caret import QtLines
from foretype_platform.dbus import BusError
from foretype_platform.events import Rect

LINE_HEIGHT = 20  # for an empty field, which has no character to measure


class CaretFinder:
    """`scale` turns the application's coordinates into pixels, once moved down by `lower`."""

    def __init__(self, scale: float, toolkit: str, lower: int) -> None:
        self._scale = scale
        self._lower = lower
        self._qt = QtLines() if toolkit == "Qt" else None

    async def find(self, text: Accessible, before: str, at: int) -> Rect | None:
        """`before` is the text that ends at the caret's offset `at`."""
        box = await _caret_box(text, before, at, SCREEN)
        if box and self._qt:
            box = await self._qt.correct(text, box, before, at)
        if box is None:
            return None
        top = box.y + self._lower
        x, y, height = (round(each * self._scale) for each in (box.x, top, box.height))
        return Rect(x, y, 1, height)


class WindowCaretFinder:
    """GTK 4 knows no place on the screen, only places inside its window."""

    def __init__(self, window: Accessible, inside: Callable[[], Rect | None]) -> None:
        self._window = window
        self._inside = inside

    async def find(self, text: Accessible, before: str, at: int) -> Rect | None:
        box, frame = await _caret_box(text, before, at, WINDOW), await self._window.extents(WINDOW)
        if not (box and (inside := self._inside()) and frame.width > 0):
            return None
        scale = max(1, round(inside.width / frame.width))
        return Rect(inside.x + box.x * scale, inside.y + box.y * scale, 1, box.height * scale)


Finder = CaretFinder | WindowCaretFinder


async def finder_for(found: Found, window_width: int, inside: Callable[[], Rect | None]) -> Finder:
    """GTK and Qt give coordinates before scaling. The window's two widths show by how much.

    Chromium does so too for its own controls, but gives real pixels inside a page.
    """
    if found.is_gtk4:
        return WindowCaretFinder(found.window, inside)
    scale, toolkit, lower = 1.0, "", 0
    with contextlib.suppress(BusError):
        toolkit = await found.target.at([found.target.owner, ROOT]).get("Application.ToolkitName")
        frame = await found.window.extents()
        if frame.width > 0 and not (toolkit == "Chromium" and Role.DOCUMENT_WEB in found.within):
            scale = max(1, round(4 * window_width / frame.width) / 4)
        if Role.DOCUMENT_TEXT in found.within and (pane := found.within.get(Role.ROOT_PANE)):
            lower = _uncounted_menu_bar(frame, await pane.extents())
    return CaretFinder(scale, toolkit, lower)


def _uncounted_menu_bar(frame: Rect, pane: Rect) -> int:
    """LibreOffice forgets GTK's menu bar, so its pane seems to end short of the window's foot."""
    border = (frame.width - pane.width) // 2
    return max(0, frame.y + frame.height - border - (pane.y + pane.height))


async def _caret_box(text: Accessible, before: str, at: int, origin: int) -> Rect | None:
    """Qt and Chromium give no box at the end of the text, so try the character before first."""
    line = before.rstrip("\n")
    breaks = len(before) - len(line)
    if line and not breaks and (box := await text.character(at - 1, origin)):
        return replace(box, x=box.x + box.width)
    if before and (box := await text.character(at, origin)):
        return box
    field = await text.extents(origin)
    if field.height <= 0:
        return None
    last = await text.character(at - breaks - 1, origin) if line else None
    height = last.height if last else min(field.height, LINE_HEIGHT)
    return Rect(field.x, (last or field).y + height * breaks, 1, height)
