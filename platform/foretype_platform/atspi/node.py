"""One object of an application's accessibility tree."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from foretype_platform.dbus import Bus
from foretype_platform.events import Rect

PREFIX = "org.a11y.atspi"
ROOT_PATH = "/org/a11y/atspi/accessible/root"
SCREEN = 0
"""Asks for coordinates on the screen rather than in the window."""


class Role(IntEnum):
    PASSWORD_TEXT = 40
    TABLE = 55
    TABLE_CELL = 56
    TERMINAL = 60
    PARAGRAPH = 73


class State(IntEnum):
    ACTIVE = 1
    EDITABLE = 7
    FOCUSED = 12
    MULTI_LINE = 17
    SHOWING = 25
    MANAGES_DESCENDANTS = 31
    READ_ONLY = 43


@dataclass(frozen=True, slots=True)
class Node:
    """Every question raises BusError if the object has gone or its application doesn't answer."""

    bus: Bus = field(compare=False)
    owner: str
    path: str

    async def call(self, interface: str, member: str, signature: str = "", *body: Any) -> Any:
        values = await self.bus.call(
            self.owner, self.path, f"{PREFIX}.{interface}", member, signature, *body
        )
        return values[0] if len(values) == 1 else values

    async def get(self, interface: str, name: str) -> Any:
        return await self.bus.get(self.owner, self.path, f"{PREFIX}.{interface}", name)

    async def role(self) -> int:
        return int(await self.call("Accessible", "GetRole"))

    async def name(self) -> str:
        return str(await self.get("Accessible", "Name"))

    async def states(self) -> set[State]:
        low, high = await self.call("Accessible", "GetState")
        return {state for state in State if (high << 32 | low) >> state & 1}

    async def attributes(self) -> dict[str, str]:
        return dict(await self.call("Accessible", "GetAttributes"))

    async def parent(self) -> "Node | None":
        """None for a window."""
        parent = Node(self.bus, *await self.get("Accessible", "Parent"))
        return None if parent.path.endswith(("/root", "/null")) else parent

    async def index(self) -> int:
        return int(await self.call("Accessible", "GetIndexInParent"))

    async def child(self, index: int) -> "Node":
        return Node(self.bus, *await self.call("Accessible", "GetChildAtIndex", "i", index))

    async def children(self) -> list["Node"]:
        return [Node(self.bus, *child) for child in await self.call("Accessible", "GetChildren")]

    async def extents(self) -> Rect:
        return Rect(*await self.call("Component", "GetExtents", "u", SCREEN))

    async def text(self, start: int, end: int) -> str:
        return str(await self.call("Text", "GetText", "ii", start, end)) if start < end else ""

    async def length(self) -> int:
        return int(await self.get("Text", "CharacterCount"))

    async def caret(self) -> int:
        """Negative if the caret is elsewhere."""
        return int(await self.get("Text", "CaretOffset"))

    async def embedded(self, offset: int) -> "Node | None":
        """The child that stands at an offset of this object's text."""
        index = await self.call("Hypertext", "GetLinkIndex", "i", offset)
        if index < 0:
            return None
        link = Node(self.bus, *await self.call("Hypertext", "GetLink", "i", index))
        return Node(self.bus, *await link.call("Hyperlink", "GetObject", "i", 0))
