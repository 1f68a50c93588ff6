"""One account of the focused field, from IBus's and AT-SPI's.

IBus knows that a field takes our keys, whether it is secret, and where its caret is. AT-SPI knows
its program, whether it has several lines, and more of its text. Either may say nothing.
"""

from collections.abc import Callable
from dataclasses import replace

from foretype_platform.atspi import Fields
from foretype_platform.events import (
    CaretMoved,
    Event,
    FieldKind,
    Focused,
    Rect,
    Surrounding,
    now,
)
from foretype_platform.ibus.messages import Context

_NOTHING_KNOWN = Focused(0, FieldKind.UNKNOWN)


class Focus:
    """`types_anywhere` tells whether text can be typed into a field that IBus doesn't serve."""

    def __init__(self, report: Callable[[Event], None], types_anywhere: Callable[[], bool]) -> None:
        self.fields = Fields(self.from_atspi, screen_coordinates=False)
        self.context = Context()
        self._report, self._types_anywhere = report, types_anywhere
        self._accessible = self._told = _NOTHING_KNOWN
        self._accessible_in = 0
        self._text: Surrounding | None = None
        self._caret: Rect | None = None

    def from_ibus(self, message: Context | Surrounding | CaretMoved) -> None:
        match message:
            case Context():
                if message.id != self.context.id:
                    self._text = self._caret = None
                self.context = message
                self._announce()
            case Surrounding():
                self._text = message
                if self._describe() != self._told:
                    self._announce()
                elif not self._accessible.readable:
                    self._tell_text(message)
            case CaretMoved() if self._told.kind is not FieldKind.SECRET:
                self._caret = message.caret
                self._report(message)

    def from_atspi(self, event: Event) -> None:
        if isinstance(event, Focused):
            # IBus's text is of the field that is being left, unless IBus has moved on already.
            if self._accessible.readable and self._accessible_in == self.context.id:
                self._text = None
            self._accessible, self._accessible_in = event, self.context.id
            self._announce()
        elif isinstance(event, Surrounding):
            self._tell_text(event)

    def reread(self) -> None:
        if self._accessible.readable:
            self.fields.reread()
        elif self._text:  # IBus can't be asked, but tells of each change
            self._tell_text(replace(self._text, time=now()))

    def _announce(self) -> None:
        self._told = self._describe()
        self._report(replace(self._told, time=now()))
        self.reread()

    def _describe(self) -> Focused:
        context, field = self.context, replace(self._accessible, time=0)
        app = field.app or context.app
        if field.kind is FieldKind.SECRET:
            return field
        if not context.id and not self._types_anywhere():
            return _NOTHING_KNOWN
        if context.secret:
            return Focused(0, FieldKind.SECRET, app, reason="a password field has the focus")
        if context.terminal:
            return Focused(0, FieldKind.UNKNOWN, app, field.readable)
        if field.readable or not self._text:
            return replace(field, app=app)
        has_lines = "\n" in self._text.before + self._text.after
        return Focused(0, FieldKind.PROSE if has_lines else FieldKind.LINE, app, readable=True)

    def _tell_text(self, text: Surrounding) -> None:
        if self._told.readable:
            self._report(replace(text, caret=self._caret))
