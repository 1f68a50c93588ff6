"""Where a caret is on the screen, from the boxes of the characters beside it."""

import asyncio
import contextlib
from dataclasses import replace

from foretype_platform.atspi.accessible import SCREEN, Accessible
from foretype_platform.dbus import BusError
from foretype_platform.events import CONTEXT_BEFORE, Rect

LINE_HEIGHT = 20  # for an empty field, which has no character to measure


class CaretFinder:
    """`scale` turns the application's coordinates into pixels."""

    def __init__(self, scale: float, toolkit: str) -> None:
        self._scale = scale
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
        x, y, height = (round(each * self._scale) for each in (box.x, box.y, box.height))
        return Rect(x, y, 1, height)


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
