"""Our use of UI Automation, against a model of its documented text ranges.

Wine has no UI Automation, so this shows our arithmetic and choices, not that Windows agrees.
"""

from types import SimpleNamespace

import pytest

from foretype_platform.events import CONTEXT_AFTER, CONTEXT_BEFORE, FieldKind, Rect
from foretype_platform.windows import automation

EDIT, NOT_SUPPORTED = 50004, object()


class Range:
    """Like a browser's, it moves through the whole page. A character is 10 by 20 pixels."""

    def __init__(self, page, start, end, read_only):
        self.page, self.ends, self.read_only = page, [start, end], read_only

    def Clone(self):
        return Range(self.page, *self.ends, self.read_only)

    def MoveEndpointByRange(self, side, other, others_side):
        self._move(side, other.ends[others_side])

    def MoveEndpointByUnit(self, side, unit, count):
        self._move(side, min(max(self.ends[side] + count, 0), len(self.page)))

    def CompareEndpoints(self, side, other, others_side):
        return self.ends[side] - other.ends[others_side]

    def GetText(self, limit):
        return self.page[slice(*self.ends)]

    def GetAttributeValue(self, attribute):
        return self.read_only

    def GetEnclosingElement(self):
        return None

    def GetBoundingRectangles(self):
        return (10.0 * self.ends[0], 0.0, 10.0, 20.0) if self.GetText(-1) else ()

    def _move(self, side, to):
        self.ends[side] = to
        if self.ends[0] > self.ends[1]:
            self.ends = [to, to]


def read(before="", selected="", after="", *, read_only=False, height=30, **properties):
    page = f"PAGE {before}{selected}{after} PAGE"
    caret = 5 + len(before)
    selection = Range(page, caret, caret + len(selected), read_only)
    pattern = SimpleNamespace(
        DocumentRange=Range(page, 5, len(page) - 5, read_only),
        GetSelection=lambda: SimpleNamespace(Length=1, GetElement=lambda _: selection),
    )
    element = SimpleNamespace(
        GetRuntimeId=lambda: (42, 7),
        GetCurrentPattern=lambda _: SimpleNamespace(QueryInterface=lambda _: pattern),
        GetCurrentPropertyValue=lambda _: False,
        CurrentIsPassword=0,
        CurrentClassName="",
        CurrentAriaProperties="",
        CurrentControlType=EDIT,
        CurrentBoundingRectangle=SimpleNamespace(top=0, bottom=height),
    )
    vars(element).update(properties)
    return automation.Automation(SimpleNamespace(GetFocusedElement=lambda: element), None).read()


def test_reading_stays_inside_the_field():
    reading = read("one\rtw", after=" three")
    assert (reading.before, reading.after, reading.selected) == ("one\ntw", " three", False)
    assert reading.caret == Rect(110, 0, 1, 20)


def test_reading_leaves_out_the_selection_and_is_bounded():
    reading = read("a" * 9000, "chosen", "b" * 9000)
    assert (reading.before, reading.after) == ("a" * CONTEXT_BEFORE, "b" * CONTEXT_AFTER)
    assert reading.selected


def test_password_is_known_before_any_text_is_asked_for():
    reading = read("hunter2", CurrentIsPassword=1, GetCurrentPattern=None)
    assert (reading.kind, reading.before) == (FieldKind.SECRET, None)


@pytest.mark.parametrize(
    ("field", "kind"),
    [
        ({}, "line"),
        ({"height": 200}, "prose"),
        ({"height": 200, "CurrentAriaProperties": "multiline=false"}, "line"),
        ({"CurrentAriaProperties": "readonly=false;multiline=true"}, "prose"),
        ({"CurrentControlType": automation.DOCUMENT}, "prose"),
        ({"CurrentControlType": automation.DOCUMENT, "read_only": True}, "unknown"),
        ({"read_only": NOT_SUPPORTED}, "unknown"),
        ({"CurrentClassName": "TermControl", "height": 200}, "unknown"),
        ({"GetCurrentPattern": lambda _: None}, "unknown"),
    ],
)
def test_kind_of_field_needs_evidence(field, kind):
    assert read("some text", **field).kind == kind
