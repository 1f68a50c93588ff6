"""What kind of field an accessible object is."""

import asyncio
from collections import deque
from dataclasses import dataclass

from foretype_platform.atspi.accessible import Accessible, Role, State
from foretype_platform.events import FieldKind, Rect

MASKS = frozenset("●•∙⬤*✱")
SMALLEST_WIDTH = 24  # a web terminal's hidden text area is one character wide, or none


@dataclass(frozen=True, slots=True)
class Found:
    """`identity` is the object itself, or the document of which it is one paragraph."""

    target: Accessible
    identity: Accessible
    kind: FieldKind
    readable: bool
    in_table: bool
    extents: Rect
    window: Accessible


def is_masked(text: str) -> bool:
    return bool(text) and MASKS.issuperset(text)


class Kinds:
    """Remembers secret fields, which stay secret after "show password".

    A browser makes a new object for the field when it is revealed, so its place counts too.
    """

    def __init__(self) -> None:
        self._secret: deque[object] = deque(maxlen=512)

    def remember_secret(self, target: Accessible, extents: Rect) -> None:
        place = [(target.owner, extents)] if extents.width > 0 else []
        self._secret += [each for each in (target, *place) if each not in self._secret]

    async def describe(self, target: Accessible) -> Found | None:
        """None if the object no longer has the focus. Reads no text."""
        role, states, interfaces, ancestors = await asyncio.gather(
            target.role(),
            target.states(),
            target.call("Accessible.GetInterfaces"),
            target.ancestors(),
        )
        if State.FOCUSED not in states:
            return None
        offers = {name.rpartition(".")[2] for name in interfaces}
        extents = await target.extents() if "Component" in offers else Rect(0, 0, 0, 0)
        roles = await asyncio.gather(*(each.role() for each in ancestors))
        kind = self._kind(target, role, states, extents) if "Text" in offers else FieldKind.UNKNOWN
        if role == Role.PASSWORD_TEXT or kind is FieldKind.SECRET:
            kind = FieldKind.SECRET
            self.remember_secret(target, extents)
        in_document = role == Role.PARAGRAPH and Role.DOCUMENT_TEXT in roles
        return Found(
            target,
            identity=ancestors[roles.index(Role.DOCUMENT_TEXT)] if in_document else target,
            kind=kind,
            readable=kind in (FieldKind.PROSE, FieldKind.LINE) or role == Role.TERMINAL,
            in_table=Role.TABLE_CELL in (role, *roles),
            extents=extents,
            window=(ancestors or [target])[-1],
        )

    def _kind(self, target: Accessible, role: int, states: set[State], extents: Rect) -> FieldKind:
        if target in self._secret:
            return FieldKind.SECRET
        if role == Role.TERMINAL or State.EDITABLE not in states:
            return FieldKind.UNKNOWN
        if State.MULTI_LINE not in states:
            return FieldKind.SECRET if (target.owner, extents) in self._secret else FieldKind.LINE
        is_hidden = extents.width < SMALLEST_WIDTH and role != Role.PARAGRAPH
        return FieldKind.UNKNOWN if is_hidden else FieldKind.PROSE
