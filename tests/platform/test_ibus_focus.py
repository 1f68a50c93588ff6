import pytest

from foretype_platform.events import FieldKind, Focused, Surrounding
from foretype_platform.ibus.focus import Focus
from foretype_platform.ibus.messages import Context


@pytest.mark.parametrize(("context", "kind"), [(1, FieldKind.UNKNOWN), (2, FieldKind.LINE)])
def test_late_blur_drops_only_the_text_of_the_field_that_was_left(context, kind):
    events = []
    focus = Focus(events.append, lambda: False)
    focus.from_ibus(Context(1))
    focus.from_atspi(Focused(0, FieldKind.PROSE, "notes", readable=True))
    focus.from_ibus(Context(context))
    focus.from_ibus(Surrounding(0, "a "))
    focus.from_atspi(Focused(0, FieldKind.UNKNOWN))
    assert [event.kind for event in events if isinstance(event, Focused)][-1] is kind
