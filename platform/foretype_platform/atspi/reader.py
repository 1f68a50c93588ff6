"""The text around a field's caret.

An editor's text is one object. A rich web editor nests its paragraphs and links, each standing in
its parent's text as U+FFFC, and a word processor has one object a paragraph. Either way the reading
is one plain text, with the nearest earlier paragraphs in front.
"""

import asyncio
import contextlib
import re

from foretype_platform.atspi.accessible import Accessible, Role
from foretype_platform.atspi.caret import Finder
from foretype_platform.atspi.kinds import Found
from foretype_platform.dbus import BusError
from foretype_platform.events import CONTEXT_AFTER, CONTEXT_BEFORE, Surrounding, now

EMBEDDED = "\ufffc"
EARLIER_PARAGRAPHS = 4
DEEPEST = 8
# Firefox counts an emoji as two characters, and fills the second with U+FEFF.
_PADDING = re.compile("(?<=[\U00010000-\U0010ffff])\ufeff")


class Reader:
    """With no `caret` finder, the application's coordinates are of no use, as on Wayland."""

    def __init__(self, found: Found, caret: Finder | None) -> None:
        self.holder = found.target
        """The innermost object with the caret in it, at the last reading."""
        self._found = found
        self._caret = caret
        self._earlier: str | None = None

    async def read(self) -> Surrounding:
        if self._earlier is None:
            self._earlier = await self._earlier_paragraphs()
        self.holder = self._found.target
        before, after, selected, caret = self._earlier, "", False, None
        for _ in range(DEEPEST):
            part, offset = await self._read_one(self.holder)
            selected, caret = selected or part.selected, part.caret
            before += await _flattened(self.holder, part.before, offset)
            inner = await _with_caret(self.holder, offset) if part.after[:1] == EMBEDDED else None
            after = part.after[bool(inner) :] + ("\n" if after or inner else "") + after
            if not inner:
                break
            if before[-1:] not in ("", "\n") and await inner.role() != Role.LINK:
                before += "\n"
            self.holder = inner
        before, after = (_PADDING.sub("", each) for each in (before, after.replace(EMBEDDED, "\n")))
        return Surrounding(now(), before[-CONTEXT_BEFORE:], after[:CONTEXT_AFTER], selected, caret)

    async def _read_one(self, text: Accessible) -> tuple[Surrounding, int]:
        caret, length, selections = await asyncio.gather(
            text.get("Text.CaretOffset"),
            text.get("Text.CharacterCount"),
            text.call("Text.GetNSelections"),
        )
        start = end = max(caret, 0)
        if selections > 0:
            low, high = sorted(await text.call("Text.GetSelection", "i", 0))
            start, end = (low, high) if 0 <= low < high else (start, end)
        before, after = await asyncio.gather(
            _text(text, max(0, start - CONTEXT_BEFORE), start),
            _text(text, end, min(length, end + CONTEXT_AFTER)),
        )
        place = await self._caret.find(text, before, start) if self._caret else None
        return Surrounding(0, before, after, start != end, place), start

    async def _earlier_paragraphs(self) -> str:
        paragraph = self._found.target
        if self._found.identity == paragraph:
            return ""
        parent = paragraph.at(await paragraph.get("Accessible.Parent"))
        index = await paragraph.call("Accessible.GetIndexInParent")
        text = ""
        for each in range(max(0, index - EARLIER_PARAGRAPHS), index):
            earlier = parent.at(await parent.call("Accessible.GetChildAtIndex", "i", each))
            text += await _whole(earlier) + "\n"
        return text


async def _text(text: Accessible, start: int, end: int) -> str:
    return str(await text.call("Text.GetText", "ii", start, end)) if start < end else ""


async def _whole(text: Accessible) -> str:
    """Nothing for an object with no text, such as a picture."""
    try:
        length = await text.get("Text.CharacterCount")
        return (await _text(text, max(0, length - CONTEXT_BEFORE), length)).replace(EMBEDDED, " ")
    except BusError:
        return ""


async def _embedded_at(text: Accessible, offset: int) -> Accessible | None:
    try:
        index = await text.call("Hypertext.GetLinkIndex", "i", offset)
        link = text.at(await text.call("Hypertext.GetLink", "i", index))
        return link.at(await link.call("Hyperlink.GetObject", "i", 0))
    except BusError:
        return None


async def _with_caret(text: Accessible, offset: int) -> Accessible | None:
    inner = await _embedded_at(text, offset)
    with contextlib.suppress(BusError):
        return inner if inner and await inner.get("Text.CaretOffset") >= 0 else None
    return None


async def _flattened(text: Accessible, before: str, offset: int) -> str:
    """`before`, which ends at `offset`, with the last few embedded objects spelled out."""
    first, *rest = before.rsplit(EMBEDDED, EARLIER_PARAGRAPHS)
    at, flat = offset - len(before) + len(first), first.replace(EMBEDDED, "\n")
    for following in rest:
        if inner := await _embedded_at(text, at):
            words, role = await asyncio.gather(_whole(inner), inner.role())
            gap = "\n" if flat[-1:] not in ("", "\n") else ""
            flat += words if role == Role.LINK else gap + words.removesuffix("\n") + "\n"
        flat += following
        at += 1 + len(following)
    return flat
