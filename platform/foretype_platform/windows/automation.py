"""Browsers, Office and modern programs, read through UI Automation. Use it on one thread only."""

from dataclasses import replace
from typing import Any

from foretype_platform.events import CONTEXT_AFTER, CONTEXT_BEFORE, FieldKind, Rect
from foretype_platform.windows.reading import TIMEOUT_MS, Reading, password, plain_breaks

# The numbers of UIAutomationClient.h.
TEXT_PATTERN = 10014
IS_GRID_ITEM, HAS_VALUE_PATTERN, VALUE_IS_READ_ONLY = 30029, 30043, 30046
IS_READ_ONLY_ATTRIBUTE = 40015
DOCUMENT = 50030
START, END = 0, 1
CHARACTER = 0

TERMINALS = ("TermControl", "xterm-helper-textarea")
LINES_IN_A_TALL_FIELD = 3.5
"""UI Automation has no multi-line state. A padded search box is up to three lines tall."""


class Automation:
    def __init__(self, client: Any, text_pattern: Any) -> None:
        self._client, self._text_pattern = client, text_pattern

    def read(self) -> Reading:
        """The focused element. Raises what COM raises."""
        element = self._client.GetFocusedElement()
        field = tuple(element.GetRuntimeId())
        if element.CurrentIsPassword:
            return password(field)
        pattern = element.GetCurrentPattern(TEXT_PATTERN)
        if not pattern or element.CurrentClassName in TERMINALS:
            return Reading(field=field)
        pattern = pattern.QueryInterface(self._text_pattern)
        selections = pattern.GetSelection()
        if not selections or not selections.Length:
            return Reading(field=field)
        selection = selections.GetElement(0)
        if not _is_editable(element, selection):
            return Reading(field=field)
        reading = _around(selection, pattern.DocumentRange)
        kind = FieldKind.PROSE if _is_multiline(element, reading) else FieldKind.LINE
        return replace(reading, kind=kind, field=field)


def connect() -> Automation:
    """Raises what COM raises where there is no UI Automation."""
    import comtypes
    import comtypes.client

    # Importing comtypes may have made this thread single-threaded, and it pumps no messages.
    comtypes.CoUninitialize()
    comtypes.CoInitializeEx(comtypes.COINIT_MULTITHREADED)
    types = comtypes.client.GetModule("UIAutomationCore.dll")
    client = comtypes.client.CreateObject(types.CUIAutomation8, interface=types.IUIAutomation2)
    client.ConnectionTimeout = client.TransactionTimeout = TIMEOUT_MS
    return Automation(client, types.IUIAutomationTextPattern)


def _is_editable(element: Any, selection: Any) -> bool:
    """The attribute is a COM object, not a bool, where it is mixed or not supported."""
    read_only = selection.GetAttributeValue(IS_READ_ONLY_ATTRIBUTE)
    if isinstance(read_only, bool):
        return not read_only
    value = element.GetCurrentPropertyValue
    return value(HAS_VALUE_PATTERN) is True and value(VALUE_IS_READ_ONLY) is False


def _is_multiline(element: Any, reading: Reading) -> bool:
    stated = element.CurrentAriaProperties or ""
    if "multiline=" in stated:
        return "multiline=true" in stated
    if element.CurrentControlType == DOCUMENT or "\n" in (reading.before or ""):
        return True
    box, caret = element.CurrentBoundingRectangle, reading.caret
    return bool(caret and box.bottom - box.top > LINES_IN_A_TALL_FIELD * caret.height)


def _around(selection: Any, document: Any) -> Reading:
    enclosing = selection.GetEnclosingElement()
    before = _beside(selection, START, -CONTEXT_BEFORE, document).GetText(-1) or ""
    after = _beside(selection, END, CONTEXT_AFTER, document).GetText(-1) or ""
    return Reading(
        before=plain_breaks(before)[-CONTEXT_BEFORE:],
        after=plain_breaks(after)[:CONTEXT_AFTER],
        selected=selection.CompareEndpoints(START, selection, END) != 0,
        caret=_caret(selection, document, after_break=before[-1:] in "\r\n"),
        in_table=bool(enclosing) and enclosing.GetCurrentPropertyValue(IS_GRID_ITEM) is True,
    )


def _beside(selection: Any, side: int, characters: int, document: Any) -> Any:
    """The range that reaches out from one side of the selection, and stays inside the field."""
    reach = selection.Clone()
    reach.MoveEndpointByRange(END if side == START else START, selection, side)
    reach.MoveEndpointByUnit(side, CHARACTER, characters)
    if (
        reach.CompareEndpoints(side, document, side) * characters > 0
    ):  # browsers go on into the page
        reach.MoveEndpointByRange(side, document, side)
    return reach


def _caret(selection: Any, document: Any, *, after_break: bool) -> Rect | None:
    """An empty range has no rectangle, so take the edge of a character beside it."""
    side, step = (END, 1) if after_break else (START, -1)
    numbers = _beside(selection, side, step, document).GetBoundingRectangles()
    if not numbers:
        return None
    left, top, width, height = map(round, numbers[:4])
    return Rect(left if after_break else left + width, top, 1, height)
