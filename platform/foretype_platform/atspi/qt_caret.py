"""The height of the caret in Qt's plain text editor, whose character boxes don't give it.

It puts every paragraph at the top of the field, less one pixel for each line that has scrolled
away. So the lines above the caret are counted.
"""

import asyncio
from dataclasses import replace
from itertools import accumulate

from foretype_platform.atspi.accessible import Accessible
from foretype_platform.events import Rect


class QtLines:
    def __init__(self) -> None:
        self._counted = ("", False)
        self._is_plain = False
        self._lines_above: int | None = None

    async def correct(self, text: Accessible, box: Rect, before: str, at: int) -> Rect | None:
        """`box` is the caret's, as Qt tells it. `before` is the text that ends at offset `at`."""
        above = before[: before.rfind("\n") + 1]
        if not above or not (first := await text.character(0)):
            return None if above else box
        # An empty paragraph has no box to check, so count again at its first character.
        if (counted := (above, above == before)) != self._counted:
            here = await text.character(at - _units(before[len(above) :]))
            self._is_plain = not here or here.y == first.y
            is_whole = self._is_plain and at == _units(before)
            self._lines_above = await _lines_in(text, above, first) if is_whole else None
            self._counted = counted
        if not self._is_plain:
            return box
        view = await next(iter(await text.children()), text).extents()
        scrolled, rows = max(0, view.y - first.y), view.height // first.height
        box = first if above == before else box
        if self._lines_above is not None:
            row = self._lines_above + round((box.y - first.y) / first.height) - scrolled
        elif scrolled and at == await text.get("Text.CharacterCount"):
            row = rows - 1  # too much to count, but the end of the text stays at the foot
        else:
            return None
        return replace(box, y=view.y + row * first.height) if 0 <= row <= rows else None


async def _lines_in(text: Accessible, above: str, first: Rect) -> int:
    starts = accumulate(_units(paragraph) + 1 for paragraph in above.split("\n")[:-1])
    lasts = await asyncio.gather(*(text.character(start - 1) for start in starts))
    return sum(round(((last or first).y - first.y) / first.height) + 1 for last in lasts)


def _units(text: str) -> int:
    """Qt's offsets count an emoji as two."""
    return len(text.encode("utf-16-le")) // 2
