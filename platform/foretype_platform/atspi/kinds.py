"""What kind of field an accessible object is."""

import asyncio
import re
from collections import deque
from collections.abc import Hashable, Mapping
from dataclasses import dataclass

from foretype_platform.atspi.accessible import WINDOW, Accessible, Role, State, is_gtk4
from foretype_platform.atspi.search import focused_under
from foretype_platform.events import FieldKind, Rect

MASKS = frozenset("●•∙⬤*✱✺")
SMALLEST_WIDTH = 24  # a web terminal's hidden text area is one character wide, or none
_CHARACTER = 0

# A password field that is revealed before it first gets the focus has only its label to tell by.
_SECRET_LABEL = re.compile(
    r"pass(wor[dt]|phrase|code)|kennwort|mot de passe|contraseña|\b(pin|cvv|cvc|otp)\b", re.I
)


@dataclass(frozen=True, slots=True)
class Found:
    """`identity` is the object itself, or the document of which it is one paragraph.

    `names` are all that it could be known by again.
    """

    target: Accessible
    identity: Accessible
    names: tuple[Hashable, ...]
    kind: FieldKind
    readable: bool
    in_table: bool
    window: Accessible
    within: Mapping[int, Accessible]
    """Its outermost ancestor of each role."""
    provisional: bool
    """Firefox gathers places and attributes only once it has been asked, and first gives none."""
    is_gtk4: bool


def is_masked(text: str) -> bool:
    return bool(text) and MASKS.issuperset(text)


async def shows_masks(found: Found, text: str) -> bool:
    """GTK 4 gives a masked entry's real text, and shows the mask only character by character."""
    if found.kind is not FieldKind.LINE or not text:
        return False
    if found.is_gtk4:
        text, *_ = await found.target.call("Text.GetStringAtOffset", "iu", 0, _CHARACTER)
    return is_masked(text)


class Kinds:
    """Remembers secret fields, which stay secret after "show password"."""

    def __init__(self) -> None:
        self._secret: deque[Hashable] = deque(maxlen=1024)

    def remember_secret(self, names: tuple[Hashable, ...]) -> None:
        self._secret += [name for name in names if name not in self._secret]

    async def describe(self, target: Accessible) -> Found | None:
        """None if the object no longer has the focus. Reads no text."""
        if await target.role() == Role.DOCUMENT_TEXT:
            target = await focused_under(target) or target
        role, states, interfaces, attributes, label, ancestors = await asyncio.gather(
            target.role(),
            target.states(),
            target.call("Accessible.GetInterfaces"),
            target.call("Accessible.GetAttributes"),
            target.get("Accessible.Name"),
            target.ancestors(),
        )
        if State.FOCUSED not in states:
            return None
        offers = {name.rpartition(".")[2] for name in interfaces}
        extents = await target.extents(WINDOW) if "Component" in offers else Rect(0, 0, 0, 0)
        roles = await asyncio.gather(*(each.role() for each in ancestors))
        kind = _kind(role, states, attributes, extents) if "Text" in offers else FieldKind.UNKNOWN
        # A browser may make a new object of a field to reveal it, so its id and place count too.
        marks = [attributes.get("id"), extents if extents.width > 0 else None]
        names = (
            target,
            *((target.owner, mark) for mark in marks if mark and kind is FieldKind.LINE),
        )
        is_labelled = kind is FieldKind.LINE and _SECRET_LABEL.search(label)
        if role == Role.PASSWORD_TEXT or is_labelled or any(map(self._secret.count, names)):
            kind = FieldKind.SECRET
            self.remember_secret(names)
        in_document = role == Role.PARAGRAPH and Role.DOCUMENT_TEXT in roles
        return Found(
            target,
            identity=ancestors[roles.index(Role.DOCUMENT_TEXT)] if in_document else target,
            names=names,
            kind=kind,
            readable=kind in (FieldKind.PROSE, FieldKind.LINE) or role == Role.TERMINAL,
            in_table=Role.TABLE_CELL in (role, *roles),
            window=(ancestors or [target])[-1],
            within=dict(zip(roles, ancestors, strict=True)),
            provisional=extents.width < 0,
            is_gtk4=is_gtk4(attributes),
        )


def _kind(role: int, states: set[State], attributes: dict[str, str], extents: Rect) -> FieldKind:
    if role == Role.TERMINAL or State.EDITABLE not in states:
        return FieldKind.UNKNOWN
    if State.MULTI_LINE not in states:
        return FieldKind.LINE
    is_terminal = extents.width < SMALLEST_WIDTH or "xterm" in attributes.get("class", "")
    return FieldKind.UNKNOWN if is_terminal and role != Role.PARAGRAPH else FieldKind.PROSE
