"""What one look at a field found."""

from collections.abc import Hashable
from dataclasses import dataclass

from foretype_platform.events import FieldKind, Rect

TIMEOUT_MS = 500
"""How long another program may take over one question."""
PASSWORD = "a password field"


@dataclass(frozen=True, slots=True, repr=False)
class Reading:
    """`field` tells apart the fields of one window. `before` is None if the text can't be read."""

    kind: FieldKind = FieldKind.UNKNOWN
    field: Hashable = None
    before: str | None = None
    after: str = ""
    selected: bool = False
    caret: Rect | None = None
    in_table: bool = False
    reason: str = ""


def password(field: Hashable = None) -> Reading:
    return Reading(FieldKind.SECRET, field, reason=PASSWORD)


def plain_breaks(text: str) -> str:
    """Edit controls end a line with CR LF, and Word with CR, or VT after Shift+Enter."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\v", "\n")
