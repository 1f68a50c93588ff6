"""The focused field's kind, text and caret, from the desktop's accessibility bus."""

from foretype_platform.atspi.fields import Fields

__all__ = ["Fields"]
