"""Where a caret is on the screen, from the boxes of the characters beside it."""

import asyncio
import contextlib
from dataclasses import replace

from foretype_platform.atspi.accessible import ROOT, SCREEN, Accessible, Role
from foretype_platform.atspi.kinds import Found
from foretype_platform.dbus import BusError
from foretype_platform.events import CONTEXT_BEFORE, Rect

LINE_HEIGHT = 20  # for an empty field, which has no character to measure


class CaretFinder:
    """`scale` turns the application's coordinates into pixels, once moved down by `lower`."""

    def __init__(self, scale: float, toolkit: str, lower: int) -> None:
        self._scale = scale
        self._lower = lower
        self._is_qt = toolkit == "Qt"
        self._measured = ("", False)
        self._drop: int | None = None

    async def find(self, text: Accessible, before: str, at: int) -> Rect | None:
        """`before` is the text that ends at the caret's offset `at`."""
        box = await _caret_box(text, before, at)
        above = before[: before.rfind("\n") + 1]
        if box and self._is_qt and above:
            # An empty paragraph has no box to check, so measure again at its first character.
            if (above, above == before) != self._measured:
                self._measured = (above, above == before)
                self._drop = await _drop_of(text, above, at - len(before) + len(above))
            if self._drop is None:
                return None
            if self._drop and above == before and (first := await _character(text, 0)):
                box = first
            box = replace(box, y=box.y + self._drop)
        if box is None:
            return None
        top = box.y + self._lower
        x, y, height = (round(each * self._scale) for each in (box.x, top, box.height))
        return Rect(x, y, 1, height)


async def finder_for(found: Found, window_width: int) -> CaretFinder:
    """GTK and Qt give coordinates before scaling. The window's two widths show by how much.

    Chromium does so too for its own controls, but gives real pixels inside a page.
    """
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


async def _drop_of(text: Accessible, above: str, start: int) -> int | None:
    """How far below its boxes the paragraph at `start` really is, or None if we can't tell.

    Qt's plain text editor puts every paragraph at the top of the field. The heights of those
    `above` can be added up, but only while the text hasn't scrolled.
    """
    first, here = await asyncio.gather(_character(text, 0), _character(text, start))
    if first and here and here.y != first.y:
        return 0
    field = await text.extents()
    if not first or first.y < field.y or above.count("\n") * first.height > field.height:
        return None
    ends = [at for at, character in enumerate(above) if character == "\n"]
    lasts = await asyncio.gather(*(_character(text, end) for end in ends))
    drop = sum(((last or first).y - first.y) + first.height for last in lasts)
    return drop if drop + first.height <= field.height and len(above) < CONTEXT_BEFORE else None


async def _caret_box(text: Accessible, before: str, at: int) -> Rect | None:
    """Qt and Chromium give no box at the end of the text, so try the character before first."""
    line = before.rstrip("\n")
    breaks = len(before) - len(line)
    if line and not breaks and (box := await _character(text, at - 1)):
        return replace(box, x=box.x + box.width)
    if before and (box := await _character(text, at)):
        return box
    field = await text.extents()
    if field.height <= 0:
        return None
    last = await _character(text, at - breaks - 1) if line else None
    height = last.height if last else min(field.height, LINE_HEIGHT)
    return Rect(field.x, (last or field).y + height * breaks, 1, height)


async def _character(text: Accessible, offset: int) -> Rect | None:
    with contextlib.suppress(BusError):
        box = Rect(*await text.call("Text.GetCharacterExtents", "iu", offset, SCREEN))
        return box if box.height > 0 else None
    return None
