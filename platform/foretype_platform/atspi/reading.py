"""Reading the text around a field's caret, in two round trips for a plain field."""

import asyncio
import contextlib

from foretype_platform.atspi.kinds import Field
from foretype_platform.atspi.node import SCREEN, Node
from foretype_platform.dbus import BusError
from foretype_platform.events import CONTEXT_AFTER, CONTEXT_BEFORE, Rect, Surrounding, now

EARLIER_PARAGRAPHS = 6
"""Each costs round trips, though only when the caret enters another paragraph."""
NESTING = 8
EMBEDDED = "\ufffc"
"""Stands in an object's text for one of its children."""


class Reader:
    """`scale` turns the application's coordinates into pixels. None leaves the caret out."""

    def __init__(self, field: Field, scale: float | None) -> None:
        self._field = field
        self._scale = scale
        self._earlier: tuple[Node, str] | None = None

    async def read(self) -> Surrounding:
        """Qt counts offsets in UTF-16 units, so the application does all the cutting."""
        node = await self._holder()
        caret, length, selection = await asyncio.gather(
            node.caret(), node.length(), _selection(node)
        )
        start, end = selection or (max(caret, 0),) * 2
        before, after, box = await asyncio.gather(
            node.text(max(0, start - CONTEXT_BEFORE), start),
            node.text(end, min(length, end + CONTEXT_AFTER)),
            self._box(node, start - 1),
        )
        place = await self._caret(node, start, box, before)
        if start < CONTEXT_BEFORE and (self._field.document or node != self._field.node):
            before = await self._text_before(node) + before
        if self._field.rich:  # browsers keep a space at the end of a line as a no-break space
            before, after = before.replace("\xa0", " "), after.replace("\xa0", " ")
        return Surrounding(now(), before[-CONTEXT_BEFORE:], after, start != end, place)

    async def _holder(self) -> Node:
        """The innermost object with the caret."""
        node = self._field.node
        for _ in range(NESTING if self._field.rich else 0):
            try:
                caret, length = await asyncio.gather(node.caret(), node.length())
                child = await node.embedded(min(caret, length - 1))
                if child is None or await child.caret() < 0:
                    break
            except BusError:  # such as an image, which has no text
                break
            node = child
        return node

    async def _text_before(self, node: Node) -> str:
        if self._earlier is None or self._earlier[0] != node:
            self._earlier = node, ""
            with contextlib.suppress(BusError):
                self._earlier = node, await _earlier_paragraphs(node)
        return self._earlier[1]

    async def _box(self, node: Node, offset: int) -> Rect | None:
        if self._scale is None or offset < 0:
            return None
        try:
            box = Rect(*await node.call("Text", "GetCharacterExtents", "iu", offset, SCREEN))
        except BusError:
            return None
        return box if box.height > 0 else None

    async def _caret(self, node: Node, offset: int, last: Rect | None, before: str) -> Rect | None:
        """Qt and Chromium give no box at the end of the text, so start from the last character."""
        if self._scale is None:
            return None
        if last and not before.endswith("\n"):
            x, y, height = last.x + last.width, last.y, last.height
        elif box := await self._box(node, offset):
            x, y, height = box.x, box.y, box.height
        elif last:
            x, y, height = (await node.extents()).x, last.y + last.height, last.height
        else:
            return None
        return Rect(round(x * self._scale), round(y * self._scale), 1, round(height * self._scale))


async def _selection(node: Node) -> tuple[int, int] | None:
    if await node.call("Text", "GetNSelections") < 1:
        return None
    start, end = sorted(await node.call("Text", "GetSelection", "i", 0))
    return (start, end) if 0 <= start < end else None


async def _earlier_paragraphs(node: Node) -> str:
    parent, index = await asyncio.gather(node.parent(), node.index())
    if parent is None:
        return ""

    async def paragraph(number: int) -> str:
        try:
            sibling = await parent.child(number)
            length = await sibling.length()
            text = await sibling.text(max(0, length - CONTEXT_BEFORE), length)
        except BusError:  # a table or a picture
            return ""
        return text.replace(EMBEDDED, "").removesuffix("\n") + "\n"

    numbers = range(max(0, index - EARLIER_PARAGRAPHS), index)
    return "".join(await asyncio.gather(*map(paragraph, numbers)))
