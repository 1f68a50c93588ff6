"""The focused field's kind, text and caret, from the accessibility bus."""

from foretype_platform.atspi.fields import Fields, Window

__all__ = ["Fields", "Window"]
