"""What kind of field an object is. Nothing here reads its text."""

import asyncio
import re
from collections.abc import Hashable
from dataclasses import dataclass

from foretype_platform.atspi.node import Node, Role, State
from foretype_platform.events import FieldKind

TABLE_DEPTH = 5
"""How far above a field a table cell is looked for. Writer's paragraph is directly in its cell."""
HIDDEN_TEXTAREA_PIXELS = 32
"""A web terminal takes keys in a textarea of one character's size, or none."""
SECRETS_KEPT = 4096

_SECRET_LABEL = re.compile(
    r"pass(wor[dt]|phrase|code)|kennwort|mot de passe|contraseña|\b(pin|cvv|cvc|otp)\b", re.I
)
_TERMINAL_CLASS = re.compile(r"xterm|terminal|\binputarea\b", re.I)


@dataclass(frozen=True, slots=True)
class Field:
    """`document` is set for a paragraph, and is the same for all that make up one field.

    A `rich` field keeps its text in a tree of children, as a web page's editor does.
    """

    node: Node
    kind: FieldKind
    readable: bool = False
    in_table: bool = False
    document: Node | None = None
    rich: bool = False


class Classifier:
    """Remembers secret fields, which stay secret when their text is shown."""

    def __init__(self) -> None:
        self._secrets: dict[Hashable, None] = {}

    async def classify(self, node: Node) -> Field:
        role, states, attributes, name = await asyncio.gather(
            node.role(), node.states(), node.attributes(), node.name()
        )
        # A browser may replace the object when a password is shown, so the page's id counts too.
        names = [node, *([(node.owner, attributes["id"])] if attributes.get("id") else [])]
        editable = State.EDITABLE in states and State.READ_ONLY not in states
        one_line = State.MULTI_LINE not in states
        if (
            role == Role.PASSWORD_TEXT
            or attributes.get("text-input-type") == "password"
            or (editable and one_line and _SECRET_LABEL.search(name))
            or any(known in self._secrets for known in names)
        ):
            self.keep_secret(*names)
            return Field(node, FieldKind.SECRET)
        if role == Role.TERMINAL:
            return Field(node, FieldKind.UNKNOWN, readable=True)
        if not editable or await _is_web_terminal(node, attributes):
            return Field(node, FieldKind.UNKNOWN)
        tag = attributes.get("tag")
        rich = tag not in (None, "input", "textarea")
        if one_line:
            return Field(node, FieldKind.LINE, readable=True, rich=rich)
        document = await node.parent() if role == Role.PARAGRAPH and not tag else None
        return Field(node, FieldKind.PROSE, True, await _is_in_table(node), document, rich)

    def keep_secret(self, *names: Hashable) -> None:
        self._secrets.update(dict.fromkeys(names))
        while len(self._secrets) > SECRETS_KEPT:
            del self._secrets[next(iter(self._secrets))]


async def _is_web_terminal(node: Node, attributes: dict[str, str]) -> bool:
    if attributes.get("tag") != "textarea":
        return False
    box = await node.extents()
    return (
        bool(_TERMINAL_CLASS.search(attributes.get("class", "")))
        or box.width < HIDDEN_TEXTAREA_PIXELS
        or box.height < HIDDEN_TEXTAREA_PIXELS / 4
    )


async def _is_in_table(node: Node) -> bool:
    for _ in range(TABLE_DEPTH):
        if (parent := await node.parent()) is None:
            break
        if await parent.role() in (Role.TABLE, Role.TABLE_CELL):
            return True
        node = parent
    return False
