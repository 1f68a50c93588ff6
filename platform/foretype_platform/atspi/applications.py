"""Which application on the bus owns the active window, and where its focus is."""

import asyncio
import contextlib
from dataclasses import dataclass

from foretype_platform.atspi.node import PREFIX, ROOT_PATH, Node, State
from foretype_platform.dbus import Bus, BusError

SEARCH_LIMIT = 400
"""Objects looked at for a focus that no signal told of. Failing that, the first key tells."""
APPLICATIONS_KEPT = 256


@dataclass(frozen=True, slots=True)
class Window:
    """What the window system knows of the active window. All of it may be missing."""

    app: str = ""
    pid: int = 0
    full_screen: bool = False
    width: int = 0


def short_name(name: str) -> str:
    """`org.xfce.Mousepad` is `mousepad`."""
    parts = name.lower().split(".")
    return parts[-1] if len(parts) > 2 else parts[0]


class Applications:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._pids: dict[str, int] = {}

    async def name(self, owner: str) -> str:
        return short_name(await Node(self._bus, owner, ROOT_PATH).name())

    async def owns(self, owner: str, window: Window) -> bool:
        """A sandbox hides the process id, so the name counts too."""
        if not window.pid and not window.app:
            return True
        if owner not in self._pids:
            if len(self._pids) >= APPLICATIONS_KEPT:
                self._pids.clear()
            self._pids[owner] = await self._bus.process_id(owner)
        if self._pids[owner] == window.pid:
            return True
        name = await self.name(owner)
        return name == window.app or (name == "soffice" and window.app.startswith("libreoffice"))

    async def search(self, window: Window) -> Node | None:
        """The focused object, for a field that got the focus before we listened."""
        desktop = Node(self._bus, f"{PREFIX}.Registry", ROOT_PATH)
        owners = [application.owner for application in await desktop.children()]
        searches = [asyncio.ensure_future(self._search_in(owner, window)) for owner in owners]
        try:
            for search in asyncio.as_completed(searches):
                if found := await search:
                    return found
        finally:
            for task in searches:
                task.cancel()
        return None

    async def wake(self, owner: str) -> list[Node]:
        """The application's active windows. Chromium exposes its pages only once asked like so."""
        active = []
        for frame in await Node(self._bus, owner, ROOT_PATH).children():
            states, *_ = await asyncio.gather(
                frame.states(), frame.attributes(), frame.call("Accessible", "GetRelationSet")
            )
            if State.ACTIVE in states:
                active.append(frame)
        return active

    async def scale(self, owner: str, window: Window) -> float:
        """Pixels to one of the application's units. Toolkits differ, so it is measured."""
        with contextlib.suppress(BusError):
            for frame in await self.wake(owner):
                if window.width and (width := (await frame.extents()).width) > 0:
                    return max(1, round(4 * window.width / width) / 4)
        return 1

    async def _search_in(self, owner: str, window: Window) -> Node | None:
        with contextlib.suppress(BusError):
            if await self.owns(owner, window):
                return await _focused_under(await self.wake(owner))
        return None


async def _focused_under(stack: list[Node]) -> Node | None:
    for _ in range(SEARCH_LIMIT):
        if not stack:
            break
        node = stack.pop()
        with contextlib.suppress(BusError):
            states = await node.states()
            if {State.FOCUSED, State.EDITABLE} <= states:
                return node
            if State.SHOWING in states and State.MANAGES_DESCENDANTS not in states:
                stack += await node.children()
    return None
