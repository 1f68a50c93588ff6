"""One object of an application's accessibility tree."""

import contextlib
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from foretype_platform.dbus import Bus, BusError
from foretype_platform.events import Rect

PREFIX = "org.a11y.atspi"
REGISTRY = f"{PREFIX}.Registry"
ROOT = "/org/a11y/atspi/accessible/root"
SCREEN, WINDOW = 0, 1
"""What coordinates are counted from."""
MOST_ANCESTORS = 60

_NULL = "/org/a11y/atspi/null"


class Role(IntEnum):
    PASSWORD_TEXT = 40
    ROOT_PANE = 46
    TABLE_CELL = 56
    TERMINAL = 60
    PARAGRAPH = 73
    LINK = 88
    DOCUMENT_SPREADSHEET = 92
    DOCUMENT_TEXT = 94
    DOCUMENT_WEB = 95


class State(IntEnum):
    ACTIVE = 1
    EDITABLE = 7
    FOCUSED = 12
    MULTI_LINE = 17
    SHOWING = 25
    VISIBLE = 30
    MANAGES_DESCENDANTS = 31


def is_gtk4(attributes: dict[str, str]) -> bool:
    return attributes.get("toolkit") == "GTK"  # GTK 3 says "gtk"


@dataclass(frozen=True, slots=True)
class Accessible:
    """Every call may raise BusError."""

    bus: Bus = field(compare=False)
    owner: str
    path: str

    async def call(self, method: str, signature: str = "", *body: Any) -> Any:
        """`method` is written as `Text.GetText`. Gives the one result, or a list of several."""
        interface, _, member = f"{PREFIX}.{method}".rpartition(".")
        values = await self.bus.call(self.owner, self.path, interface, member, signature, *body)
        return values[0] if len(values) == 1 else values

    async def get(self, name: str) -> Any:
        interface, _, member = f"{PREFIX}.{name}".rpartition(".")
        return await self.bus.get(self.owner, self.path, interface, member)

    def at(self, reference: list[str]) -> "Accessible":
        return Accessible(self.bus, *reference)

    async def role(self) -> int:
        return int(await self.call("Accessible.GetRole"))

    async def states(self) -> set[State]:
        low = (await self.call("Accessible.GetState") or [0])[0]
        return {state for state in State if low >> state & 1}

    async def children(self) -> list["Accessible"]:
        return [self.at(child) for child in await self.call("Accessible.GetChildren")]

    async def extents(self, origin: int = SCREEN) -> Rect:
        return Rect(*await self.call("Component.GetExtents", "u", origin))

    async def character(self, offset: int, origin: int = SCREEN) -> Rect | None:
        """The box of one character of its text, if it has one."""
        with contextlib.suppress(BusError):
            box = Rect(*await self.call("Text.GetCharacterExtents", "iu", offset, origin))
            return box if box.height > 0 else None
        return None

    async def ancestors(self) -> list["Accessible"]:
        """From the parent up to the top-level window."""
        found = [self]
        while len(found) < MOST_ANCESTORS:
            parent = self.at(await found[-1].get("Accessible.Parent"))
            if parent.path in (ROOT, _NULL) or not parent.owner:
                break
            found.append(parent)
        return found[1:]

    async def wake(self) -> None:
        """Chromium exposes a window's content only once it has been asked these two things."""
        with contextlib.suppress(BusError):
            await self.call("Accessible.GetAttributes")
            await self.call("Accessible.GetRelationSet")
